import type { Slot } from '#protocol/browse/profile-routes.ts';

const DAY_MS = 86_400_000;

/** What a zone's clocks show at an instant, as if that were UTC. */
function wallClock(atMs: number, timeZone: string): number {
  return Date.parse(`${new Date(atMs).toLocaleString('sv', { timeZone }).replace(' ', 'T')}Z`);
}

/** The instant at which a zone's clocks show this. The second pass settles a change of clocks. */
function instantOf(wallMs: number, timeZone: string): number {
  const guess = wallMs - (wallClock(wallMs, timeZone) - wallMs);
  return guess - (wallClock(guess, timeZone) - wallMs);
}

const msOf = (time: string): number => Date.parse(`1970-01-01T${time}Z`);

/** When each slot next runs, in order. One that is running now counts. */
export function nextShows(
  schedule: Slot[],
  timeZone: string,
  nowMs: number,
): { startMs: number; endMs: number }[] {
  const today = Math.floor(wallClock(nowMs, timeZone) / DAY_MS) * DAY_MS;
  const monday = today - ((new Date(today).getUTCDay() + 6) % 7) * DAY_MS;
  return schedule
    .flatMap(({ day, from, to }) => {
      const inWeeks = [-7, 0, 7].map((shift) => {
        const date = monday + (day + shift) * DAY_MS;
        return {
          startMs: instantOf(date + msOf(from), timeZone),
          endMs: instantOf(date + msOf(to) + (to <= from ? DAY_MS : 0), timeZone),
        };
      });
      return inWeeks.find(({ endMs }) => endMs > nowMs) ?? [];
    })
    .sort((a, b) => a.startMs - b.startMs);
}
