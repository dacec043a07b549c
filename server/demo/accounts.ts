import type { NewUser } from '#server/account/index.ts';

export interface DemoAccount {
  username: string;
  about: string;
  tokens?: number;
  fields?: Partial<NewUser>;
}

const onCamera = { compliance_status: 'approved' } as const;

/** The accounts on the demo's login page. A model's profile comes from the persona of that name. */
export const DEMO_ACCOUNTS: DemoAccount[] = [
  { username: 'demo_member', about: 'A member with 1,000 tokens', tokens: 1000, fields: onCamera },
  { username: 'demo_model', about: 'A model, ready to go live' },
  {
    username: 'demo_member2',
    about: 'A second member with 1,000 tokens',
    tokens: 1000,
    fields: onCamera,
  },
  { username: 'demo_model2', about: 'A second model' },
  { username: 'demo_broke', about: 'A member with no tokens' },
  {
    username: 'demo_unverified',
    about: 'A member whose age is not verified',
    fields: { age_verified_at: null },
  },
  {
    username: 'demo_applicant',
    about: 'A model who is not approved yet',
    fields: { type: 'model', gender: 'f', compliance_status: 'pending' },
  },
  { username: 'demo_mod', about: 'A site moderator', fields: { roles: ['SITE_MOD'] } },
  { username: 'demo_studio', about: 'A studio owner', fields: { roles: ['STUDIO_OWNER'] } },
  { username: 'demo_affiliate', about: 'An affiliate with a month of commission' },
  { username: 'demo_finance', about: 'Finance staff', fields: { roles: ['FINANCE'] } },
  { username: 'demo_admin', about: 'An admin', fields: { roles: ['ADMIN', 'SUPER_ADMIN'] } },
];

/** Invented members, and what they said in each live room before the first visitor came. */
export const REGULARS: { username: string; tokens: number; lines: string[] }[] = [
  {
    username: 'night_heron',
    tokens: 1200,
    lines: ['Evening, all 👋', 'Made it just in time', 'Hello from the night shift'],
  },
  {
    username: 'velvet_fox',
    tokens: 140,
    lines: [
      'The lights look wonderful tonight',
      'That backdrop is a work of art',
      'Best room on the site 💛',
    ],
  },
  {
    username: 'marlin42',
    tokens: 0,
    lines: [
      'First time here. What did I miss?',
      'How long are you on for?',
      'Greetings from Lisbon',
    ],
  },
];
