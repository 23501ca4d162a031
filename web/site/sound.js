// A browser plays nothing until the first click, tap or key, and some only if the sound is woken within one.

/** @type {AudioContext | undefined} */
let audio;

export function wakeSoundOnInput() {
  const wake = () => {
    if (!("AudioContext" in window) || navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const input of ["keydown", "pointerup", "touchend"]) addEventListener(input, wake, true);
}

/**
 * A sound that cannot be played now is dropped, or all such would come at once later.
 * @param {Float32Array} samples
 * @param {number} sampleRate
 */
export function play(samples, sampleRate) {
  if (audio?.state !== "running") return;
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}
