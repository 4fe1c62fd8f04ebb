// The functions of webgpu.h that the library calls, on one of the browser's devices.
import { Compiler, type Compiling } from "./compiler.ts";
import { Handles } from "./handles.ts";
import { shareQuerySet } from "./query-set.ts";
import { nameOf, numberOf, type Heap, type Memory } from "./structs.ts";

type Import = (...words: never[]) => unknown;
type Destroyable = { destroy(): void };

export interface Exports extends Heap {
  __indirect_function_table: WebAssembly.Table;
}

const noFuture = 0n;
const counted = /^wgpu\w+(AddRef|Release)$/;

export class WebGpu {
  readonly handles = new Handles();
  readonly compiler: Compiler;

  /** Called when a read-back has been delivered. */
  onMapped: () => void = () => undefined;

  readonly #device: GPUDevice;
  readonly #exports: () => Exports;
  readonly #memory: () => Memory;
  readonly #owned = new Map<object, Destroyable>();
  readonly #released: Destroyable[] = [];
  #hasPipeline = false;

  /** The instance is made from this object's imports, so it is reached through functions. */
  constructor(device: GPUDevice, exports: () => Exports, memory: () => Memory) {
    this.#device = device;
    this.#exports = exports;
    this.#memory = memory;
    this.compiler = new Compiler(device);
  }

  /** Frees what C has let go of, without waiting for the garbage collector. No unsubmitted command may use it. */
  destroyReleased(): void {
    for (const object of this.#released.splice(0)) object.destroy();
  }

  destroyAll(): void {
    this.#released.push(...this.#owned.values());
    this.#owned.clear();
    this.destroyReleased();
  }

  importsFor(module: WebAssembly.Module): Record<string, Import> {
    const imports = { ...this.#creating(), ...this.#recording(), ...this.#passes(), ...this.#answering() };
    for (const { name } of WebAssembly.Module.imports(module)) {
      const verb = counted.exec(name)?.[1];
      if (verb === "AddRef") imports[name] = (handle: number) => this.handles.hold(this.handles.get(handle));
      if (verb === "Release") imports[name] = (handle: number) => this.#release(handle);
    }
    return imports;
  }

  #release(handle: number): void {
    const object = this.handles.release(handle);
    const owner = object && this.#owned.get(object);
    if (owner && this.#owned.delete(object)) this.#released.push(owner);
  }

  #own(object: Destroyable, owner = object): number {
    this.#owned.set(object, owner);
    return this.handles.hold(object);
  }

  #creating(): Record<string, Import> {
    const device = this.#device;
    const memory = this.#memory;
    const hold = (object: object) => this.handles.hold(object);
    return {
      wgpuDeviceGetQueue: () => hold(device.queue),
      wgpuDeviceHasFeature: (_: number, feature: number) => device.features.has(nameOf("WGPUFeatureName", feature)),
      wgpuDeviceGetLimits: (_: number, at: number) => {
        memory().fill("WGPULimits", at, device.limits);
        return numberOf("WGPUStatus", "success");
      },
      wgpuDeviceCreateBuffer: (_: number, at: number) =>
        this.#own(device.createBuffer(memory().read("WGPUBufferDescriptor", at))),
      wgpuDeviceCreateTexture: (_: number, at: number) =>
        this.#own(device.createTexture(memory().read("WGPUTextureDescriptor", at))),
      wgpuDeviceCreateQuerySet: (_: number, at: number) => {
        const share = shareQuerySet(device, memory().read("WGPUQuerySetDescriptor", at));
        this.compiler.addToScope(share.error);
        return this.#own(share.querySet, share);
      },
      wgpuDeviceCreateSampler: (_: number, at: number) =>
        hold(device.createSampler(memory().read("WGPUSamplerDescriptor", at))),
      wgpuTextureCreateView: (texture: number, at: number) =>
        hold((this.handles.get(texture) as GPUTexture).createView(memory().read("WGPUTextureViewDescriptor", at))),
      wgpuDeviceCreatePipelineLayout: (_: number, at: number) =>
        hold(
          device.createPipelineLayout(memory().read("WGPUPipelineLayoutDescriptor", at) as GPUPipelineLayoutDescriptor),
        ),
      wgpuDeviceCreateBindGroupLayout: (_: number, at: number) => {
        const { label, entries } = memory().read("WGPUBindGroupLayoutDescriptor", at);
        // C has all four kinds in every entry, and leaves out the type of those that it does not mean.
        const isMeant = (kind: unknown) =>
          typeof kind !== "object" || Object.values(kind ?? {}).some((v) => typeof v === "string");
        const pruned = entries.map((entry) =>
          Object.fromEntries(Object.entries(entry).filter(([, kind]) => isMeant(kind))),
        );
        return hold(device.createBindGroupLayout({ label, entries: pruned as unknown as GPUBindGroupLayoutEntry[] }));
      },
      wgpuDeviceCreateBindGroup: (_: number, at: number) => {
        const descriptor = memory().read("WGPUBindGroupDescriptor", at);
        const entries = descriptor.entries.map((entry: Partial<(typeof descriptor.entries)[number]>) => ({
          binding: entry.binding,
          resource: entry.sampler ?? entry.textureView ?? entry,
        }));
        return hold(device.createBindGroup({ ...descriptor, entries } as GPUBindGroupDescriptor));
      },
      wgpuDeviceCreateShaderModule: (_: number, at: number) => {
        const { label, nextInChain } = memory().read("WGPUShaderModuleDescriptor", at);
        return hold(this.compiler.shader({ label, code: memory().read("WGPUShaderSourceWGSL", nextInChain).code }));
      },
      wgpuDeviceCreateComputePipeline: (_: number, at: number) => {
        const descriptor: unknown = memory().read("WGPUComputePipelineDescriptor", at);
        return hold(
          this.compiler.pipeline(device.createComputePipelineAsync(descriptor as GPUComputePipelineDescriptor)),
        );
      },
      wgpuDeviceCreateRenderPipeline: (_: number, at: number) => {
        const descriptor: unknown = memory().read("WGPURenderPipelineDescriptor", at);
        return hold(
          this.compiler.pipeline(device.createRenderPipelineAsync(descriptor as GPURenderPipelineDescriptor)),
        );
      },
    };
  }

  #recording(): Record<string, Import> {
    const { queue } = this.#device;
    const memory = this.#memory;
    const buffer = (handle: number) => this.handles.get(handle) as GPUBuffer;
    const encoder = (handle: number) => this.handles.get(handle) as GPUCommandEncoder;
    return {
      wgpuQueueWriteBuffer: (_: number, to: number, offset: bigint, data: number, size: number) => {
        queue.writeBuffer(buffer(to), Number(offset), memory().bytes(data, size));
      },
      wgpuQueueWriteTexture: (_: number, to: number, data: number, size: number, layout: number, extent: number) => {
        queue.writeTexture(
          memory().read("WGPUTexelCopyTextureInfo", to) as GPUTexelCopyTextureInfo,
          memory().bytes(data, size),
          memory().read("WGPUTexelCopyBufferLayout", layout),
          memory().read("WGPUExtent3D", extent),
        );
      },
      wgpuCommandEncoderClearBuffer: (self: number, cleared: number, offset: bigint, size: bigint) => {
        encoder(self).clearBuffer(buffer(cleared), Number(offset), Number(size));
      },
      wgpuCommandEncoderCopyBufferToBuffer: (
        self: number,
        from: number,
        start: bigint,
        to: number,
        offset: bigint,
        size: bigint,
      ) => {
        encoder(self).copyBufferToBuffer(buffer(from), Number(start), buffer(to), Number(offset), Number(size));
      },
      wgpuCommandEncoderCopyTextureToTexture: (self: number, from: number, to: number, extent: number) => {
        encoder(self).copyTextureToTexture(
          memory().read("WGPUTexelCopyTextureInfo", from) as GPUTexelCopyTextureInfo,
          memory().read("WGPUTexelCopyTextureInfo", to) as GPUTexelCopyTextureInfo,
          memory().read("WGPUExtent3D", extent),
        );
      },
      wgpuCommandEncoderResolveQuerySet: (
        self: number,
        set: number,
        first: number,
        count: number,
        to: number,
        offset: bigint,
      ) => {
        encoder(self).resolveQuerySet(this.handles.get(set) as GPUQuerySet, first, count, buffer(to), Number(offset));
      },
      wgpuCommandEncoderBeginComputePass: (self: number, at: number) => {
        const descriptor = memory().read("WGPUComputePassDescriptor", at) as GPUComputePassDescriptor;
        return this.handles.hold(encoder(self).beginComputePass(descriptor));
      },
      wgpuCommandEncoderBeginRenderPass: (self: number, at: number) => {
        const descriptor = memory().read("WGPURenderPassDescriptor", at) as GPURenderPassDescriptor;
        return this.handles.hold(encoder(self).beginRenderPass(descriptor));
      },
    };
  }

  #passes(): Record<string, Import> {
    const get = (handle: number) => this.handles.get(handle);
    const compute = (handle: number) => get(handle) as GPUComputePassEncoder;
    const render = (handle: number) => get(handle) as GPURenderPassEncoder;
    const setBindGroup = (pass: number, index: number, group: number) => {
      compute(pass).setBindGroup(index, get(group) as GPUBindGroup);
    };
    const setPipeline = (pass: number, pipeline: number) => {
      const { ready } = get(pipeline) as Compiling<GPUComputePipeline>;
      this.#hasPipeline = ready !== undefined;
      if (ready) compute(pass).setPipeline(ready);
    };
    const end = (pass: number) => {
      compute(pass).end();
    };
    return {
      wgpuComputePassEncoderSetBindGroup: setBindGroup,
      wgpuRenderPassEncoderSetBindGroup: setBindGroup,
      wgpuComputePassEncoderEnd: end,
      wgpuRenderPassEncoderEnd: end,
      // An engine or effect waits for the pipelines that it begins with. Others are made for a view, when it comes.
      wgpuComputePassEncoderSetPipeline: setPipeline,
      wgpuRenderPassEncoderSetPipeline: setPipeline,
      wgpuComputePassEncoderDispatchWorkgroups: (pass: number, x: number, y: number, z: number) => {
        if (this.#hasPipeline) compute(pass).dispatchWorkgroups(x, y, z);
      },
      wgpuComputePassEncoderDispatchWorkgroupsIndirect: (pass: number, buffer: number, offset: bigint) => {
        if (this.#hasPipeline) compute(pass).dispatchWorkgroupsIndirect(get(buffer) as GPUBuffer, Number(offset));
      },
      wgpuRenderPassEncoderDraw: (pass: number, ...counts: [number, number, number, number]) => {
        if (this.#hasPipeline) render(pass).draw(...counts);
      },
      wgpuRenderPassEncoderDrawIndirect: (pass: number, buffer: number, offset: bigint) => {
        if (this.#hasPipeline) render(pass).drawIndirect(get(buffer) as GPUBuffer, Number(offset));
      },
      wgpuRenderPassEncoderSetViewport: (pass: number, ...area: [number, number, number, number, number, number]) => {
        render(pass).setViewport(...area);
      },
      wgpuRenderPassEncoderSetScissorRect: (pass: number, ...area: [number, number, number, number]) => {
        render(pass).setScissorRect(...area);
      },
    };
  }

  #answering(): Record<string, Import> {
    const memory = this.#memory;
    const buffer = (handle: number) => this.handles.get(handle) as GPUBuffer;
    const answer = (
      info: { callback: number; userdata1: number; userdata2: number },
      codes: number[],
      message = "",
    ) => {
      const callback = this.#exports().__indirect_function_table.get(info.callback) as (...words: number[]) => void;
      memory().scope(() => {
        callback(...codes, memory().view(message), info.userdata1, info.userdata2);
      });
    };
    return {
      wgpuDevicePushErrorScope: (_: number, filter: number) => {
        this.compiler.pushScope(nameOf("WGPUErrorFilter", filter));
      },
      wgpuDevicePopErrorScope: (_: number, at: number) => {
        const info = memory().read("WGPUPopErrorScopeCallbackInfo", at);
        this.compiler.popScope((error) => {
          const type = numberOf("WGPUErrorType", error === undefined ? "noerror" : "validation");
          answer(info, [numberOf("WGPUPopErrorScopeStatus", "success"), type], error);
        });
        return noFuture;
      },
      wgpuBufferMapAsync: (handle: number, mode: bigint, offset: number, size: number, at: number) => {
        const info = memory().read("WGPUBufferMapCallbackInfo", at);
        const finish = (status: "success" | "aborted") => {
          answer(info, [numberOf("WGPUMapAsyncStatus", status)]);
          this.onMapped();
        };
        const mapped = buffer(handle);
        mapped.mapAsync(Number(mode), offset, size).then(
          () => finish(mapped.mapState === "mapped" ? "success" : "aborted"),
          () => finish("aborted"),
        );
        return noFuture;
      },
      // The library reads a range only inside the callback, and so the copy need last no longer.
      wgpuBufferGetConstMappedRange: (handle: number, offset: number, size: number) => {
        return memory().copy(new Uint8Array(buffer(handle).getMappedRange(offset, size)));
      },
      wgpuBufferGetSize: (handle: number) => BigInt(buffer(handle).size),
      wgpuBufferGetUsage: (handle: number) => BigInt(buffer(handle).usage),
      wgpuBufferUnmap: (handle: number) => {
        buffer(handle).unmap();
      },
    };
  }
}
