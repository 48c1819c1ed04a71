// Quiet sounds, made on the spot so that there is nothing to download.

import { homeDelay } from "../board/motion.js";
import { seat } from "./seat.js";

/** @typedef {{from: number, to?: number, seconds: number, volume: number, after?: number}} Tone */

const PENTATONIC = [523, 587, 659, 784, 880, 1047, 1175, 1319];

/** @type {Record<string, Tone[]>} */
const SOUNDS = {
  lift: [{ from: 420, to: 520, seconds: 0.04, volume: 0.03 }],
  place: [{ from: 260, to: 110, seconds: 0.07, volume: 0.12, after: 0.1 }],
  refuse: [0, 0.11].map((after) => ({ from: 165, to: 140, seconds: 0.09, volume: 0.09, after })),
  rewind: [{ from: 620, to: 220, seconds: 0.35, volume: 0.04 }],
  win: [523, 659, 784, 1047].map((from, step) => ({
    from,
    seconds: 0.9,
    volume: 0.06,
    after: step * 0.13,
  })),
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {"lift" | "place" | "refuse" | "rewind" | "win"} name */
export function sound(name) {
  SOUNDS[name].forEach(playTone);
}

/**
 * A rising note as each card lands at home.
 * @param {number} count
 */
export function soundOfHome(count) {
  for (let turn = 0; turn < count; turn += 1) {
    const note = count > PENTATONIC.length ? Math.floor((turn * PENTATONIC.length) / count) : turn;
    const after = homeDelay(turn, count) / 1000 + 0.12;
    playTone({ from: PENTATONIC[note], seconds: 0.16, volume: 0.03, after });
  }
}

/** @param {Tone} tone */
function playTone({ from, to = from, seconds, volume, after = 0 }) {
  if (!seat.settings.sound) return;
  audio ??= new AudioContext();
  audio.resume();
  const start = audio.currentTime + after;
  const oscillator = new OscillatorNode(audio, { type: "triangle" });
  oscillator.frequency
    .setValueAtTime(from, start)
    .exponentialRampToValueAtTime(to, start + seconds);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + 0.005)
    .exponentialRampToValueAtTime(0.0001, start + seconds);
  oscillator.connect(envelope).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + seconds);
}
