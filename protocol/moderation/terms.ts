/** Words and phrases that suggest a minor, or that someone has not consented. */
export const FORBIDDEN_TERMS = {
  minors: `underage, under age, under 18, minor, child, children, kid, kiddie, kiddy, preteen, pre teen,
    tween, teen, teenage, teenager, toddler, infant, loli, lolita, lolicon, shota, shotacon, jailbait,
    jail bait, pedo, paedo, pedophile, paedophile, pthc, csam, schoolgirl, school girl, schoolboy,
    school boy, high school, highschool, middle school, elementary school, little girl, little boy,
    young girl, young boy, barely legal, ageplay, age play, prepubescent, pubescent`,
  non_consent: `rape, raped, raping, rapist, noncon, non con, nonconsent, non consent, nonconsensual,
    non consensual, without consent, forced sex, molest, molested, drugged, roofie, roofied,
    chloroform, unconscious, passed out, incest, hidden cam, hidden camera, upskirt, revenge porn,
    against her will, against his will, against their will, abducted, kidnapped, snuff, bestiality`,
};
export type TermGroup = keyof typeof FORBIDDEN_TERMS;

export const termsOf = (group: TermGroup): string[] => FORBIDDEN_TERMS[group].split(/,\s+/);

/** Out of place in a tag or a title, but too common in talk to silence anyone for. */
export const EVERYDAY_TERMS =
  `minor, child, children, kid, teen, teenage, teenager, toddler, infant,
  high school, highschool, middle school, elementary school, little girl, little boy, young girl,
  young boy, under 18, underage, under age, unconscious, passed out, without consent, snuff,
  abducted, kidnapped`.split(/,\s+/);

const LOOKALIKES: Record<string, string> = {
  ...{ 0: 'o', 1: 'i', 3: 'e', 4: 'a', 5: 's', 7: 't', '@': 'a', $: 's' },
  ...{ а: 'a', е: 'e', і: 'i', о: 'o', р: 'p', с: 'c', х: 'x', у: 'y', ο: 'o' },
};

/** "16yo", "15 years old", "age 17", "sixteen-year-old". */
const YOUNG = '(?:1[0-7]|[1-9]|ten|eleven|twelve|(?:thir|four|fif|six|seven)teen)';
const STATED_AGE = new RegExp(
  `(?<![\\p{L}\\d])(?:${YOUNG} ?(?:yo|y o|yrs? old|years? old)|aged? ?${YOUNG})(?![\\p{L}\\d])`,
  'u',
);

const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .toLowerCase();

/** Single spaces between words, with "t.e.e.n" closed up. */
const wordsOf = (text: string): string =>
  text
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim()
    .replace(/(?<=(?:^| )\p{L}) (?=\p{L}(?: |$))/gu, '');

/** The ways to read a text: as typed, with `TeenCam69` taken apart, and with disguises undone. */
function readingsOf(text: string): string[] {
  const parted = plain(text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));
  return [
    plain(text),
    parted,
    parted.replace(/\d+/g, ' $& '),
    plain(text).replace(/./gu, (letter) => LOOKALIKES[letter] ?? letter),
  ].map((reading) => ` ${wordsOf(reading)} `);
}

/** The first of `terms` that the text holds as whole words, so that "canteen" is no "teen". */
export function termIn(text: string, terms: readonly string[]): string | undefined {
  // No term holds a line break, so none can match across two readings.
  const readings = [...new Set(readingsOf(text))].join('\n');
  return terms.find((term) => {
    const words = /^[a-z]{2,}( [a-z]{2,})*$/.test(term) ? term : wordsOf(plain(term));
    // An emoji or a sign has no words to be whole.
    if (words === '') return text.includes(term);
    return (
      readings.includes(words) &&
      [` ${words} `, ` ${words}s `].some((whole) => readings.includes(whole))
    );
  });
}

const BUILT_IN = [...termsOf('minors'), ...termsOf('non_consent')];

/** What suggests a minor or non-consent in a name, tag, title, search or prompt, if anything. */
export function forbiddenTermIn(
  text: string,
  terms: readonly string[] = BUILT_IN,
): string | undefined {
  return termIn(text, terms) ?? STATED_AGE.exec(wordsOf(plain(text)))?.[0];
}
