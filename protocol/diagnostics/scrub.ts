/** Query strings hold reset and play tokens. */
export const withoutQueries = (text: string): string => text.replace(/\?[^\s)]*/g, '');

/** An error may quote what someone typed. Anything as long as a card's number is left out. */
export const withoutCardNumbers = (text: string): string =>
  text.replace(/\d(?:[ -]?\d){12,}/g, '[number]');

/** Leaves out whatever may be somebody's words or a credential. */
export const scrub = (text: string): string =>
  withoutCardNumbers(text.replace(/\?(?=[\w%-]+=)[^\s)]*/g, ''))
    .replace(/"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»/g, '[quote]')
    .replace(/\b(password|secret|token|key|bearer)(=|:\s*|(?<=bearer) )\S+/gi, '$1 [secret]')
    .replace(/[\w.+-]+@[\w-]+(\.[\w-]+)+/g, '[address]')
    .replace(/[\w-]{32,}/g, '[secret]')
    .replaceAll('\0', '');
