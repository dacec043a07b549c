const escape = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  body { display: grid; place-items: center; min-height: 100dvh; margin: 0; background: #8881 }
  main { box-sizing: border-box; width: min(26rem, 100vw - 2rem); padding: 2rem;
    border: 1px solid #8884; border-radius: 1rem; background: Canvas }
  h1 { margin: 0; font-size: 1.25rem }
  .price { margin: 1.5rem 0; font-size: 3rem; font-weight: 700; line-height: 1 }
  .price small { font-size: 1rem; font-weight: 400 }
  form { display: grid; gap: 0.5rem; margin-top: 1.5rem }
  button, select, input { padding: 0 1rem; height: 3rem; border: 1px solid #8888; border-radius: 0.5rem; background: none;
    color: inherit; font: inherit; font-weight: 600; cursor: pointer }
  button[value='approve'] { border: 0; background: #17663a; color: white }`;

export const page = (title: string, body: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<main><h1>${escape(title)}</h1>${body}</main>
</html>`;

interface Checkout {
  price: string;
  currency: string;
  /** Such as `CCBill's card form`. */
  standsFor: string;
  renews?: boolean;
  /** Labels by their last four digits. */
  cards?: Record<string, string>;
}

const cardChoice = (cards: Record<string, string>): string =>
  `<select name="card" aria-label="Test card">${Object.entries(cards)
    .map(([last4, brand]) => `<option value="${last4}">${brand} ending in ${last4}</option>`)
    .join('')}</select>`;

/** The form posts to its own address, which holds the sale. */
export const checkoutPage = ({ price, currency, standsFor, renews, cards }: Checkout): string =>
  page(
    'Test checkout',
    `<p class="price">${escape(price)} <small>${escape(currency)}${renews ? ' every 30 days, until cancelled' : ''}</small></p>
    <p>This page stands in for ${escape(standsFor)}. No card is needed and no money moves.
      Choose what the bank says.</p>
    <form method="post">
      ${cards ? cardChoice(cards) : ''}
      <button name="choice" value="approve">Approve</button>
      <button name="choice" value="decline">Decline</button>
    </form>`,
  );

export const faultPage = (fault: string): string =>
  page('This checkout cannot open', `<p>${escape(fault)}</p>`);
