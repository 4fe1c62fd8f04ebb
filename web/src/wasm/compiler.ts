// The C API makes a pipeline at once, and learns of errors through scopes. Here pipelines compile in the background, and
// a scope's verdict waits for those that were begun inside it.

export class Compiling<Pipeline> {
  /** Undefined until it has compiled. */
  ready: Pipeline | undefined;
  readonly error: Promise<string | undefined>;

  constructor(compiled: Promise<Pipeline>) {
    this.error = compiled.then(
      (pipeline) => void (this.ready = pipeline),
      (error: unknown) => (error as Error).message,
    );
  }
}

export class Compiler {
  readonly #device: GPUDevice;
  readonly #scopes: Promise<string | undefined>[][] = [];
  readonly #verdicts = new Set<Promise<void>>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** When every verdict that has been asked for so far has been given. */
  async settled(): Promise<void> {
    await Promise.all(this.#verdicts);
  }

  pushScope(filter: GPUErrorFilter): void {
    this.#device.pushErrorScope(filter);
    this.#scopes.push([]);
  }

  /** The innermost scope's verdict waits for this, and prefers it to an error that the scope catches. */
  addToScope(error: Promise<string | undefined>): void {
    this.#scopes.at(-1)?.push(error);
  }

  popScope(report: (error: string | undefined) => void): void {
    const caught = this.#device.popErrorScope().then(
      (error) => error?.message,
      () => undefined,
    );
    const verdict = Promise.all([...(this.#scopes.pop() ?? []), caught]).then((errors) => {
      this.#verdicts.delete(verdict);
      report(errors.find((error) => error !== undefined));
    });
    this.#verdicts.add(verdict);
  }

  /** Browsers word a scope's error differently, and some leave out the place. */
  shader(descriptor: GPUShaderModuleDescriptor): GPUShaderModule {
    const module = this.#device.createShaderModule(descriptor);
    const problem = module.getCompilationInfo().then(
      ({ messages }) => messages.find(({ type }) => type === "error"),
      () => undefined,
    );
    this.addToScope(problem.then((found) => found && `:${found.lineNum}:${found.linePos} error: ${found.message}`));
    return module;
  }

  pipeline<Pipeline>(compiled: Promise<Pipeline>): Compiling<Pipeline> {
    const compiling = new Compiling(compiled);
    this.addToScope(compiling.error);
    return compiling;
  }
}
