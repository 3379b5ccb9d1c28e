// @ts-check

/** @type {AudioContext | undefined} */
let audio;
let isDue = false;

/** Three rising notes, to be heard across a pit. */
export async function chime() {
  // Chimes that the browser holds back would otherwise all come at once.
  if (isDue) return;
  isDue = true;
  audio ??= new AudioContext();
  await audio.resume();
  isDue = false;
  for (const [step, hertz] of [784, 988, 1319].entries()) {
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + step * 0.15;
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0.4, start);
    volume.gain.linearRampToValueAtTime(0, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

/** Whether it can be heard. A browser keeps a page silent until someone has touched it. */
export function readySound() {
  audio ??= new AudioContext();
  audio.resume();
  return audio.state === "running";
}
