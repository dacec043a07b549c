import type { ArticleDraft, ArticleKind } from '#protocol/pages/articles.ts';
import type { App } from '#server/app.ts';
import { writeArticle } from '#server/pages/index.ts';

const SAMPLE = '> This is a sample for the demo. It is not legal advice, and binds nobody.\n\n';

/** The other required texts are left unwritten, so that staff see how they are asked for. */
const LEGAL: [slug: string, title: string, summary: string, markdown: string][] = [
  [
    'terms',
    'Terms and conditions',
    'What you agree to when you use {site}.',
    `## Adults only

You must be 18 or older to use {site}. We may ask you to prove it.

## Tokens

Tokens pay for tips, shows and media on {domain}. They are not money, and every price is shown before you pay.

## Conduct

- Do not record or share a show.
- Do not ask a model to meet, or to be paid outside the site.
- Respect each room's rules, and the word no.

## Questions

Write to {email}, or use the [support page](/support).`,
  ],
  [
    'privacy',
    'Privacy policy',
    'What we keep about you, and why.',
    `## What we keep

| Data | Why |
| --- | --- |
| Username and e-mail address | To run your account |
| Purchases and tips | To keep the books |
| The result of your age check | To keep minors out |

Card numbers go to the biller, and never reach {site}.

## Your rights

You can ask for a copy of your data, or for its deletion. Write to {email}.`,
  ],
  [
    'refunds',
    'Refunds and cancellation',
    'How to stop a subscription or get money back.',
    `## Cancelling

End a membership under [Payments](/account/payments). It runs until the end of the period that you paid for.

## Refunds

If a payment went wrong, [tell us](/support) within 30 days.`,
  ],
  [
    'content-policy',
    'Content policy',
    'Who may appear, and what may be shown.',
    `Only **verified adults** who have given their consent may appear on {site}. Staff review each upload before it is published.

Anyone can [ask for content to be removed](/legal/takedown).`,
  ],
];

const QUESTIONS: [topic: string, question: string, answer: string][] = [
  [
    'Getting started',
    'Is {site} free?',
    'Watching and chatting in public rooms is free with an account. Tips, private shows and most videos cost tokens.',
  ],
  [
    'Getting started',
    'Can a model see or hear me?',
    'No. Your camera stays off unless you choose to share it, and your browser asks you first.',
  ],
  [
    'Tokens',
    'How do I get tokens?',
    '1. Press **Buy tokens** at the top of any page.\n2. Choose a pack.\n3. Pay on the biller’s page.\n\nEvery purchase is listed under [your tokens](/account/tokens).',
  ],
  [
    'Tokens',
    'What if the video stops in a private show?',
    'You pay only for time in which video was sent to you.',
  ],
  [
    'Tokens',
    'Can I limit what I spend?',
    'Yes. Set your own limit under [Spending](/account/spending).',
  ],
  [
    'Models',
    'How do I become a model?',
    '[Apply here](/models/signup) with a photo ID. You can broadcast once staff have approved it.',
  ],
  [
    'Models',
    'Can I hide my room from my own country?',
    'Yes. Visitors from the places that you block are told that your room does not exist.',
  ],
];

const PRESS: [outlet: string, date: string, headline: string, excerpt: string][] = [
  [
    'The Evening Marquee',
    '2026-11-18',
    'The cam site that shows the price first',
    'No meter starts running until the viewer has seen the rate and said yes.',
  ],
  [
    'Creator Ledger',
    '2026-09-02',
    'Models on {site} can trace every token',
    'Each tip, cut and payout is a line in a statement that adds up.',
  ],
  [
    'The Evening Marquee',
    '2026-06-21',
    'A small stage with the lights left on',
    'Jazz requests, life drawing and a great deal of talk: a night on {site}.',
  ],
];

export async function seedPages({ platform: { db, clock } }: App): Promise<void> {
  if (await db.root.selectFrom('articles').select('id').executeTakeFirst()) return;
  await db.transaction(async (tx) => {
    let position = 0;
    const add = (kind: ArticleKind, fields: Partial<ArticleDraft>): Promise<number> => {
      const blank = {
        slug: '',
        title: '',
        summary: '',
        markdown: '',
        group: '',
        link: '',
        date: '',
      };
      const order = kind === 'press' ? 0 : position++;
      const draft = { ...blank, kind, position: order, is_published: true, ...fields };
      return writeArticle(tx, draft, clock.date());
    };
    for (const [slug, title, summary, text] of LEGAL)
      await add('legal', { slug, title, summary, markdown: SAMPLE + text });
    for (const [group, title, markdown] of QUESTIONS) await add('faq', { group, title, markdown });
    for (const [group, date, title, markdown] of PRESS)
      await add('press', { group, date, title, markdown });
    await add('landing', {
      slug: 'esports',
      title: 'Game night, every night',
      summary: 'Pull up a chair while models play, talk tactics and take requests.',
      markdown:
        '## Join in\n\nSpin a wheel, roll the dice or push a goal over the line. See [every room with a game](/games).',
      group: 'games',
      link: '/games',
    });
  });
}
