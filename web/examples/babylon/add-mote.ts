import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import type { WebGPUHardwareTexture } from "@babylonjs/core/Engines/WebGPU/webgpuHardwareTexture.js";
import { WebGPURenderTargetWrapper } from "@babylonjs/core/Engines/WebGPU/webgpuRenderTargetWrapper.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import { PostProcess } from "@babylonjs/core/PostProcesses/postProcess.js";
import { Engine } from "mote-particles";

ShaderStore.ShadersStoreWGSL.flipFragmentShader = `
varying vUV: vec2f;
var textureSamplerSampler: sampler;
var textureSampler: texture_2d<f32>;
@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  fragmentOutputs.color = textureSample(textureSampler, textureSamplerSampler, vec2f(input.vUV.x, 1.0 - input.vUV.y));
}`;

/** Gives the camera a linear HDR target. Babylon's are upside down, so this one is flipped only after it is drawn. */
function addUprightTarget(camera: Camera, samples: number): PostProcess {
  const textureType = Constants.TEXTURETYPE_HALF_FLOAT;
  const flip = new PostProcess("flip", "flip", { camera, textureType, shaderLanguage: ShaderLanguage.WGSL });
  flip.samples = samples;
  flip.onSizeChangedObservable.add(({ inputTexture }) => {
    if (inputTexture instanceof WebGPURenderTargetWrapper) inputTexture._disableEngineYFlip = true;
  });
  return flip;
}

function gpuTextureOf(texture: InternalTexture | null, samples = 1): GPUTexture {
  const hardware = texture?._hardwareTexture as WebGPUHardwareTexture;
  return (samples > 1 ? hardware.getMSAATexture(samples) : hardware.underlyingResource) as GPUTexture;
}

/** Draws an engine's particles after the camera's meshes. Call it before the camera has any post-process. */
export async function addMote(camera: Camera, samples = 4): Promise<Engine> {
  const babylon = camera.getEngine();
  if (!(babylon instanceof WebGPUEngine)) throw new Error("mote needs Babylon's WebGPUEngine");
  const device = babylon._device;
  const scene = camera.getScene();
  const flip = addUprightTarget(camera, samples);
  const engine = await Engine.create({ device });

  scene.onAfterDrawPhaseObservable.add(() => {
    if (scene.activeCamera !== camera) return;
    const { texture, depthStencilTexture } = flip.inputTexture;
    const target = gpuTextureOf(texture, samples);
    const depth = gpuTextureOf(depthStencilTexture, samples);
    // Submits the meshes, so that their depth is finished.
    babylon.flushFramebuffer();

    const encoder = device.createCommandEncoder();
    engine.update(encoder, babylon.getDeltaTime() / 1000);
    const view = engine.prepare(encoder, {
      view: camera.getViewMatrix().m,
      projection: camera.getProjectionMatrix().m,
      reversedDepth: babylon.useReverseDepthBuffer,
      pixelRatio: 1 / babylon.getHardwareScalingLevel(),
      target,
      depth,
    });
    const resolveTarget = samples > 1 ? gpuTextureOf(texture).createView() : undefined;
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), resolveTarget, loadOp: "load", storeOp: "store" }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthLoadOp: "load",
        depthStoreOp: "store",
        stencilReadOnly: true,
      },
    });
    view.draw(pass);
    pass.end();
    device.queue.submit([encoder.finish()]);
    engine.submitted();
  });
  scene.onDisposeObservable.add(() => engine.dispose());
  return engine;
}
