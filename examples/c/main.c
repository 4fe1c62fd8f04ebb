/* The C API, as any language with a C interface would call it: plays a burst to its end, and counts as it goes. */
#include <mote/mote.h>
#include <stdio.h>
#include <stdlib.h>

static const char effect_toml[] =
    "[[emitter]]\n"
    "name = 'shell'\n"
    "capacity = 100\n"
    "[[emitter]]\n"
    "capacity = 1000\n"
    "trigger = { emitter = 'shell', on = 'death', count = 7 }\n";

static void keep_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView why, void* slot, void* unused) {
  (void)unused;
  *(WGPUAdapter*)slot = adapter;
  if (status == WGPURequestAdapterStatus_Success) return;
  fprintf(stderr, "%.*s\n", (int)why.length, why.data);
  exit(1);
}

static void keep_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView why, void* slot, void* unused) {
  (void)unused;
  *(WGPUDevice*)slot = device;
  if (status == WGPURequestDeviceStatus_Success) return;
  fprintf(stderr, "%.*s\n", (int)why.length, why.data);
  exit(1);
}

static WGPUDevice request_device(WGPUInstance instance) {
  const WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
  WGPUAdapter adapter = NULL;
  wgpuInstanceRequestAdapter(instance, NULL, (WGPURequestAdapterCallbackInfo){.mode = mode, .callback = keep_adapter, .userdata1 = (void*)&adapter});
  while (!adapter) wgpuInstanceProcessEvents(instance);
  WGPUDevice device = NULL;
  wgpuAdapterRequestDevice(adapter, NULL, (WGPURequestDeviceCallbackInfo){.mode = mode, .callback = keep_device, .userdata1 = (void*)&device});
  while (!device) wgpuInstanceProcessEvents(instance);
  return device;
}

/* Ends the program if the latest call failed. */
static void check(const MoteEngine* engine) {
  const MoteOutcome* outcome = mote_outcome(engine);
  for (size_t i = 0; i < outcome->problem_count; ++i) {
    const MoteProblem* problem = &outcome->problems[i];
    fprintf(stderr, "%s:%u:%u: %s\n", problem->file, problem->line, problem->column, problem->message);
  }
  if (outcome->problem_count > 0) exit(1);
}

int main(void) {
  WGPUInstance instance = wgpuCreateInstance(NULL);
  WGPUDevice device = request_device(instance);
  WGPUQueue queue = wgpuDeviceGetQueue(device);

  MoteEngine* engine = mote_engine_create(&(MoteEngineDesc){.device = device});
  check(engine);
  const MoteFile text = {.path = "shells", .byte_count = sizeof effect_toml - 1, .bytes = (const uint8_t*)effect_toml};
  const MoteEffect effect = mote_load(engine, &(MoteSource){.text = text});
  check(engine);
  const MoteInstance shells = mote_spawn(engine, effect, &(MoteInstanceDesc){0});
  check(engine);
  mote_burst(engine, shells, "shell", 100);
  check(engine);

  while (!mote_is_done(engine, shells)) {
    check(engine);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    mote_update(engine, encoder, 0.25, &(MoteInputs){0});
    check(engine);
    MoteReading* reading = mote_read_counts(engine, encoder, shells);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    mote_submitted(engine);

    /* A real host would not wait, but look again in a later frame. */
    while (!mote_answer(reading)) wgpuInstanceProcessEvents(instance);
    const MoteAnswer* answer = mote_answer(reading);
    if (answer->error) return 1;
    printf("%.2f s: %llu shells, %llu stars\n", mote_time(engine, shells), (unsigned long long)answer->emitters[0].alive,
           (unsigned long long)answer->emitters[1].alive);
    mote_reading_destroy(reading);
  }
  mote_engine_destroy(engine);
  return 0;
}
