const SPELLINGS = new Map([
  ['cc', 'card'],
  ['hls', 'HLS'],
  ['obs', 'OBS'],
  ['webrtc', 'WebRTC'],
]);

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A name from the code as words: `loggingOut` and `toast.show` give "logging out" and "toast show". */
export function spelledOut(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[._-]+/g, ' ')
    .toLowerCase()
    .replace(/\w+/g, (word) => SPELLINGS.get(word) ?? word);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

/** An exact duration in the largest unit that fits. */
export function durationInWords(ms: number): string {
  const whole = UNITS.find(([, size]) => ms >= size && ms % size === 0);
  if (whole) return counted(ms / whole[1], whole[0]);
  return ms >= 1000 ? counted(ms / 1000, 'second') : `${ms} ms`;
}
