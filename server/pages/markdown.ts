import escapeHtml from 'escape-html';
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { isSafeLink, type RichNode, type RichTag } from '#protocol/pages/rich-text.ts';

const node = (tag: RichTag, children: RichNode[] = []): RichNode => ({ tag, children });

const row = (tag: RichTag, cells: Tokens.TableCell[]): RichNode =>
  node(
    'tr',
    cells.map((cell) => node(tag, convert(cell.tokens))),
  );

function convertOne(token: MarkedToken): RichNode | RichNode[] {
  switch (token.type) {
    case 'space':
    case 'def':
      return [];
    case 'br':
    case 'hr':
      return node(token.type);
    case 'strong':
    case 'em':
    case 'blockquote':
      return node(token.type, convert(token.tokens));
    case 'paragraph':
      return node('p', convert(token.tokens));
    case 'heading':
      return node(token.depth <= 2 ? 'h2' : 'h3', convert(token.tokens));
    case 'list': {
      const children = token.items.map((item) => node('li', convert(item.tokens)));
      return token.ordered
        ? { tag: 'ol', start: token.start || 1, children }
        : node('ul', children);
    }
    case 'table': {
      const rows = token.rows.map((cells) => row('td', cells));
      return node('table', [node('thead', [row('th', token.header)]), node('tbody', rows)]);
    }
    case 'link': {
      const children = convert(token.tokens);
      return isSafeLink(token.href) ? { tag: 'a', href: token.href, children } : children;
    }
    case 'codespan':
      return node('code', [token.text]);
    case 'code':
      return node('p', [node('code', [token.text])]);
    case 'text':
      return token.tokens ? convert(token.tokens) : token.raw;
    case 'escape':
      return token.text;
    case 'html':
      return token.block ? node('p', [token.raw]) : token.raw;
    default:
      return token.raw;
  }
}

const convert = (tokens: Token[]): RichNode[] =>
  tokens.flatMap((token) => convertOne(token as MarkedToken));

/**
 * Markdown as a tree. HTML and pictures stay the text that was typed. `fill` rewrites each piece
 * of text after parsing, so what it puts in is never read as Markdown.
 */
export function parseMarkdown(markdown: string, fill = (text: string) => text): RichNode[] {
  const filled = (one: RichNode): RichNode =>
    typeof one === 'string' ? fill(one) : { ...one, children: one.children.map(filled) };
  return convert(Lexer.lex(markdown, { gfm: true, breaks: true })).map(filled);
}

/** For readers without scripts. */
export const toHtml = (nodes: RichNode[]): string =>
  nodes
    .map((one) => {
      if (typeof one === 'string') return escapeHtml(one);
      if (one.tag === 'br' || one.tag === 'hr') return `<${one.tag}>`;
      const href = one.href ? ` href="${escapeHtml(one.href)}"` : '';
      return `<${one.tag}${href}>${toHtml(one.children)}</${one.tag}>`;
    })
    .join('');
