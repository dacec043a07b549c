import { accountRefusals } from '#protocol/account/refusals.ts';
import { isAdult, isCalendarDate, usernameFault } from '#protocol/account/rules.ts';
import { checkEmail } from '#server/account/index.ts';
import { readAmounts, type Value } from '#server/platform/csv/amounts.ts';
import { readDays, type DateOrder } from '#server/platform/csv/dates.ts';
import { faultAt, faultInFile, readTable } from '#server/platform/csv/read.ts';

export interface ListedMember {
  line: number;
  username: string;
  email: string;
  tokens: number;
  birthDate: string | null;
  joinedOn: string | null;
}

const COLUMNS = {
  username: { headings: ['username', 'login', 'nickname', 'screen name', 'user'], required: true },
  email: { headings: ['email', 'email address', 'mail'], required: true },
  tokens: { headings: ['tokens', 'token balance', 'balance', 'credits'], required: true },
  birthDate: { headings: ['birth date', 'date of birth', 'birthday', 'dob', 'born'] },
  joinedOn: { headings: ['joined', 'created at', 'created', 'registered', 'signup date'] },
};

const MAX_TOKENS = 10_000_000;
/** `1,200`, `1.200` and `1 200` can only mean thousands, as tokens are whole. */
const GROUPED = /^[1-9]\d{0,2}(?:([.,\s'’])\d{3})(?:\1\d{3})*$/;

function tokensIn({ line, text }: Value): number {
  const notTokens = faultAt(
    line,
    `"${text}" is not a whole number of tokens from 0 to ${MAX_TOKENS}`,
  );
  if (/^[1-9]\d{0,2}\.000$/.test(text))
    throw faultAt(line, `"${text}" could be thousands or decimals. Write it with no mark`);
  let tokens = Number(text.replace(/\D/g, ''));
  if (!GROUPED.test(text)) {
    try {
      tokens = (readAmounts([{ line, text }])[0] ?? NaN) / 100;
    } catch {
      throw notTokens;
    }
  }
  if (/\$|USD/i.test(text) || !Number.isInteger(tokens) || tokens < 0 || tokens > MAX_TOKENS)
    throw notTokens;
  return tokens;
}

function check({ line, username, email, birthDate, joinedOn }: ListedMember, nowMs: number): void {
  const fault = usernameFault(username);
  if (fault)
    throw faultAt(
      line,
      `the username "${username}" will not do. ${accountRefusals[fault]().message.replace(/\.$/, '')}`,
    );
  try {
    checkEmail(email);
  } catch {
    throw faultAt(line, `"${email}" is not an e-mail address`);
  }
  if (birthDate && !(isCalendarDate(birthDate) && isAdult(birthDate, nowMs)))
    throw faultAt(
      line,
      `someone born on ${birthDate} is not an adult. Write years with four digits`,
    );
  if (joinedOn && Date.parse(joinedOn) > nowMs) throw faultAt(line, `${joinedOn} is in the future`);
}

/** Reads another platform's members, or throws a refusal that names the line and the cause. */
export function readMembers(
  bytes: Uint8Array,
  nowMs: number,
  order?: DateOrder,
): { members: ListedMember[]; skipped: number[] } {
  const { rows, skipped } = readTable(bytes, COLUMNS);
  if (rows.length === 0) throw faultInFile('it lists nobody');

  // Both columns together, as a date in either can show whether days or months come first.
  const dates = rows.flatMap(({ line, cells }) =>
    [cells.birthDate, cells.joinedOn].filter(Boolean).map((text) => ({ line, text })),
  );
  const days = new Map(readDays(dates, order).map((day, index) => [dates[index]?.text, day]));

  const firstLines = new Map<string, number>();
  const members = rows.map(({ line, cells }) => {
    const member = {
      ...{ line, username: cells.username, email: cells.email },
      tokens: tokensIn({ line, text: cells.tokens }),
      birthDate: days.get(cells.birthDate) ?? null,
      joinedOn: days.get(cells.joinedOn) ?? null,
    };
    check(member, nowMs);
    for (const name of [member.username, member.email]) {
      const first = firstLines.get(name.toLowerCase());
      if (first) throw faultAt(line, `"${name}" is also on line ${first}`);
      firstLines.set(name.toLowerCase(), line);
    }
    return member;
  });
  return { members, skipped };
}
