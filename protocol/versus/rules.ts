export const INVITE_SECONDS = 60;
export const COUNTDOWN_SECONDS = 10;
export const ROUND_SECONDS = 300;
/** How long a result stays up, before the rematch or the tournament's next round. */
export const RESULT_SECONDS = 20;
/** Long enough for an encoder to dial again after the server has restarted. */
export const AWAY_SECONDS = 60;
/** How long a model who said no, or nothing, is left in peace by the same inviter. */
export const ASK_AGAIN_MINUTES = 10;

export const CHECK_IN_MINUTES = 5;
export const MAX_ENTRANTS = 32;
export const TOURNAMENT_NAME_LENGTH = 60;

/** An opponent's name, without the prefix that it may carry in a tournament. */
export const opponentName = (username: string): string => username.replace(/^vs-tournament-/i, '');

/** What one viewer has chosen not to read. */
export interface Muting {
  /** The whole of the other room. */
  isMuted: boolean;
  mutedUsernameList: string[];
}

/** With a name, mutes or unmutes that person. Without one, the whole of the other room. */
export function toggleMute({ isMuted, mutedUsernameList }: Muting, username?: string): Muting {
  if (username === undefined) return { isMuted: !isMuted, mutedUsernameList };
  const others = mutedUsernameList.filter((name) => name !== username);
  const wasMuted = others.length < mutedUsernameList.length;
  return { isMuted, mutedUsernameList: wasMuted ? others : [...others, username] };
}

/**
 * The pairs of one round of single elimination, the best seed first in each. Byes go to the best
 * seeds, all in the first round, so every later round is full.
 */
export function pairsOf<Entrant>(seeded: readonly Entrant[]): [Entrant, Entrant][] {
  const byes = 2 ** Math.ceil(Math.log2(seeded.length)) - seeded.length;
  const playing = seeded.slice(byes);
  return playing
    .slice(0, playing.length / 2)
    .map((entrant, index) => [entrant, playing.at(-1 - index) as Entrant]);
}
