import { basename } from 'node:path';
import { Zip, ZipDeflate } from 'fflate';
import { sql, type RawBuilder } from 'kysely';
import type { User } from '#server/account/index.ts';
import { columnsOf, rowsOf, statedFates, type Column, type Stated } from './catalogue.ts';
import { profileFilesOf } from './closing.ts';
import { namesIn } from './fate.ts';
import type { PrivacyParts } from './parts.ts';

const PAGE = 2000;

/** Left out whatever a table's fate says: credentials, and which member of staff did something. */
const NEVER_EXPORTED =
  /(^|_)(hash|secret|token|password|key|credential|sealed|auth)$|^(secret|sealed)_|^(actor|by|assignee|staff)_id$|(prepared|approved|reviewed|handled|updated|edited)_by$/;

const README = `This is the data that the site holds about your account.

Each file is a list of records of one kind, in JSON, and times are in UTC. Where a record refers to
a person, it has their username. Amounts called "earned", "amount" or "millionths" count millionths
of a token. statement.json lists every change of your balance.

Left out are passwords and other credentials, what belongs to other people, and the records of
moderation. You can download your uploads where you manage them, and support can send you the
pictures of your identity documents.
`;

type Rows = AsyncIterable<unknown[]>;
type Entry = [name: string, content: AsyncIterable<Uint8Array | string> | (Uint8Array | string)[]];

const isExported = ({ fate }: Stated, { name, type }: Column): boolean =>
  type !== 'bytea' && !NEVER_EXPORTED.test(name) && !namesIn(fate.hide).includes(name);

/** The id of another user means nothing to the reader. */
const selectionOf = (table: string, { name, target }: Column): RawBuilder<unknown> =>
  target?.table === 'users'
    ? sql`(select username from users person where person.id = ${sql.ref(`${table}.${name}`)})
        as ${sql.id(name.replace(/_id$/, ''))}`
    : sql.ref(name);

/** In pages, so that nothing waits long for the embedded database's one connection. */
async function* pagesOf({ platform, catalogue }: PrivacyParts, one: Stated, userId: number): Rows {
  const { table, fate } = one;
  const columns = columnsOf(catalogue, table).filter((column) => isExported(one, column));
  for (let after = '(0,0)'; ;) {
    const { rows } = await sql<{ _place: string } & Record<string, unknown>>`
      select ${sql.join([sql`ctid::text as _place`, ...columns.map((column) => selectionOf(table, column))])}
      from ${sql.table(table)}
      where ${rowsOf(catalogue, one, userId, 'own')} and ctid > ${after}::tid
      order by ctid limit ${PAGE}`.execute(platform.db.root);
    if (rows.length === 0) return;
    yield rows.map(({ _place, ...row }) => {
      after = _place;
      for (const [name, purposeOf] of Object.entries(fate.open ?? {})) {
        const sealed = row[name];
        if (typeof sealed === 'string')
          row[name] = platform.vault.decrypt(purposeOf(userId), sealed);
      }
      return row;
    });
  }
}

async function* statementOf({ platform, ledger }: PrivacyParts, userId: number): Rows {
  for (let before: number | undefined; ;) {
    const page = await ledger.movementsOf(platform.db.root, userId, PAGE, before);
    if (page.length === 0) return;
    yield page;
    before = page.at(-1)?.id;
  }
}

async function* asJsonList(pages: Rows): AsyncIterable<string> {
  let lead = '[\n';
  for await (const page of pages) {
    yield lead + page.map((row) => JSON.stringify(row)).join(',\n');
    lead = ',\n';
  }
  if (lead !== '[\n') yield '\n]\n';
}

async function* entriesOf(parts: PrivacyParts, user: User): AsyncIterable<Entry> {
  yield ['README.txt', [README]];
  yield ['statement.json', asJsonList(statementOf(parts, user.id))];
  for (const one of statedFates(parts.catalogue)) {
    if (one.fate.owners === '' || one.fate.hide === '*') continue;
    yield [`${one.table}.json`, asJsonList(pagesOf(parts, one, user.id))];
  }
  for (const key of profileFilesOf(user)) {
    const bytes = await parts.platform.files.get(key);
    if (bytes) yield [`pictures/${basename(key)}`, [bytes]];
  }
}

/** A ZIP archive, made as it is read. A file that would be empty is left out. */
export async function* exportOf(parts: PrivacyParts, user: User): AsyncIterable<Uint8Array> {
  const made: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    made.push(bytes);
  });
  for await (const [name, content] of entriesOf(parts, user)) {
    let file: ZipDeflate | undefined;
    for await (const part of content) {
      if (!file) zip.add((file = new ZipDeflate(name)));
      file.push(Buffer.from(part));
      yield* made.splice(0);
    }
    file?.push(new Uint8Array(), true);
  }
  zip.end();
  yield* made;
}
