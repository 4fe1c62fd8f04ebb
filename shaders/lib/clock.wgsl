// The instance's time, in seconds.
var<private> time: f32;
