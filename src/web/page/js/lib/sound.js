// Quiet sounds, made on the spot.

import { settings } from "./settings.js";

/** Each note is its start and its length in seconds, and its pitch in hertz. A card is a short hiss. */
const SOUNDS = {
  card: { hiss: true, notes: [[0, 0.06, 2400]] },
  trick: {
    hiss: true,
    notes: [
      [0, 0.12, 900],
      [0.07, 0.16, 600],
    ],
  },
  turn: { hiss: false, notes: [[0, 0.25, 587]] },
  call: {
    hiss: false,
    notes: [
      [0, 0.3, 587],
      [0.18, 0.3, 740],
      [0.36, 0.6, 880],
    ],
  },
};
const LOUDNESS = 0.12;

/** @type {AudioContext | undefined} */
let audio;

// A browser lets a page sound only after a gesture.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!settings.sound) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!settings.sound || audio?.state !== "running") return;
  const { hiss, notes } = SOUNDS[name];
  for (const [delay, length, frequency] of notes) {
    const start = audio.currentTime + delay;
    const source = hiss ? noise(audio, length) : new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDNESS, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    source
      .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }))
      .connect(volume)
      .connect(audio.destination);
    source.start(start);
    source.stop(start + length);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} seconds
 */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, seconds * context.sampleRate, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer });
}
