import sharp from 'sharp';
import { BLANK_BRAND } from '#protocol/brands/routes.ts';
import type { App } from '../app.ts';
import { addPicture, writeBrand } from '../brands/index.ts';

const MOON = `<svg xmlns="http://www.w3.org/2000/svg" width="192" height="192" viewBox="0 0 32 32">
  <rect width="32" height="32" rx="9" fill="#7c3aed"/>
  <path d="M24 19a9 9 0 1 1-11-11a8 8 0 0 0 11 11" fill="#fff"/></svg>`;

/** Browsers take every name below `localhost` for this machine. */
export async function seedBrands({ platform: { db, clock } }: App): Promise<void> {
  if (await db.root.selectFrom('brands').select('id').executeTakeFirst()) return;
  const icon = await sharp(Buffer.from(MOON)).png().toBuffer();
  const favicon = await addPicture(db.root, 'favicon', icon, clock.date());
  await db.transaction(async (tx) => {
    const brand_id = await writeBrand(tx, {
      ...{ ...BLANK_BRAND, domain: 'moonrise.localhost', display_name: 'Moonrise', favicon },
      ...{ accent_color: '#7c3aed', dark_color: '#100a22', force_dark_mode: true },
      h1_content: 'Up all night',
    });
    await tx
      .insertInto('banners')
      .values({
        title: 'Game night, every night',
        text: 'Spin a wheel, roll the dice or push a goal over the line.',
        ...{ link: '/esports', picture: null, places: ['browse', 'room', 'media'], brand_id },
        ...{ first_day: '', last_day: '', is_active: true },
      })
      .execute();
  });
}
