/** Why this page cannot have WebGPU, as far as is known without asking for an adapter. */
export function whyNoWebGpu(): string | undefined {
  if (!isSecureContext) return "WebGPU needs a secure page: https, or localhost";
  return (navigator as Partial<Navigator>).gpu ? undefined : "this browser does not have WebGPU";
}
