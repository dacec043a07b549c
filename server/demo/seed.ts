import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import {
  findUserByName,
  hashPassword,
  insertUser,
  profileFileKey,
  type NewUser,
  type User,
} from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { DEMO_ACCOUNTS, REGULARS } from './accounts.ts';
import { avatarFor, offlinePictureFor } from './art/index.ts';
import { PERSONAS, type Persona } from './personas.ts';

/** Adds whichever of the demo's accounts are missing, so an older demo folder gains new ones. */
export async function seedAccounts({ platform, account, ledger, room }: App): Promise<void> {
  const { db, clock, files } = platform;
  const passwordHash = await hashPassword(DEMO_PASSWORD);

  async function add(
    username: string,
    fields: Partial<NewUser>,
    furnish: (tx: Tx, user: User) => Promise<unknown>,
  ): Promise<User | undefined> {
    if (await findUserByName(db.root, username)) return undefined;
    const standard = {
      username,
      email: `${username}@example.com`,
      email_confirmed: true,
      birth_date: '1992-06-15',
      age_verified_at: clock.date(),
      created_at: clock.date(),
    };
    return db.transaction(async (tx) => {
      const user = await insertUser(tx, { ...standard, ...fields }, passwordHash);
      await furnish(tx, user);
      return user;
    });
  }

  async function addPictures(persona: Persona, { id, avatar_file }: User): Promise<void> {
    if (avatar_file) return;
    const keys = {
      avatar_file: profileFileKey(id, 'avatar.webp'),
      offline_picture_file: profileFileKey(id, 'offline.webp'),
    };
    await files.put(keys.avatar_file, await avatarFor(persona));
    await files.put(keys.offline_picture_file, await offlinePictureFor(persona));
    await db.transaction((tx) => account.updateUser(tx, id, keys));
  }

  await Promise.all(
    PERSONAS.map(async (persona) => {
      const { username, displayName, gender, country, tags, bio, subject } = persona;
      const profile = { display_name: displayName, gender, country_code: country, tags, bio };
      await add(
        username,
        { type: 'model', compliance_status: 'approved', ...profile },
        (tx, model) => room.setSubject(tx, model, subject),
      );
      const model = await findUserByName(db.root, username);
      if (model) await addPictures(persona, model);
    }),
  );

  const members: { username: string; tokens?: number; fields?: Partial<NewUser> }[] = [
    ...DEMO_ACCOUNTS,
    ...REGULARS,
  ];
  for (const { username, tokens, fields = {} } of members) {
    await add(username, fields, async (tx, { id }) => {
      if (tokens) await ledger.grant(tx, { userId: id, tokens, reason: 'Demo balance' });
    });
  }
}
