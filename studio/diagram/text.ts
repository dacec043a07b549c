/** Pictures use Arial, Helvetica or Liberation Sans, which share their letter widths. */
// prettier-ignore
const WIDTHS = {
  // Hundredths of the font size, for the characters from the space to the tilde.
  regular: [
    28, 28, 36, 56, 56, 89, 67, 19, 34, 34, 39, 59, 28, 34, 28, 28, 56, 56, 56, 56, 56, 56,
    56, 56, 56, 56, 28, 28, 59, 59, 59, 56, 102, 67, 67, 73, 73, 67, 61, 78, 73, 28, 50, 67,
    56, 84, 73, 78, 67, 78, 73, 67, 61, 73, 67, 95, 67, 67, 61, 28, 28, 28, 47, 56, 34, 56,
    56, 50, 56, 56, 28, 56, 56, 23, 23, 50, 23, 84, 56, 56, 56, 56, 34, 50, 28, 56, 50, 73,
    50, 50, 50, 34, 26, 34, 59,
  ],
  bold: [
    28, 34, 48, 56, 56, 89, 73, 24, 34, 34, 39, 59, 28, 34, 28, 28, 56, 56, 56, 56, 56, 56,
    56, 56, 56, 56, 34, 34, 59, 59, 59, 61, 98, 73, 73, 73, 73, 67, 61, 78, 73, 28, 56, 73,
    61, 84, 73, 78, 67, 78, 73, 67, 61, 73, 67, 95, 67, 67, 61, 34, 28, 34, 59, 56, 34, 56,
    61, 56, 61, 56, 34, 61, 61, 28, 28, 56, 28, 89, 61, 61, 61, 61, 39, 56, 34, 61, 56, 78,
    56, 56, 50, 39, 28, 39, 59,
  ],
};
const PUNCTUATION: Record<string, number> = { '’': 28, '“': 50, '”': 50 };
const WIDEST_LETTER = 100;

/** Keep these sizes and weights in step with diagram.css. */
const FONTS = {
  title: { size: 22, face: 'bold' },
  name: { size: 15, face: 'bold' },
  about: { size: 12.5, face: 'regular' },
  trigger: { size: 12, face: 'bold' },
  condition: { size: 12, face: 'regular' },
  key: { size: 12, face: 'bold' },
  plain: { size: 12, face: 'regular' },
  money: { size: 12, face: 'bold' },
} as const;

const LINE_HEIGHT = 1.3;
/** The room to the left of a paragraph that has an icon. */
export const ICON_WIDTH = 17;

export type TextStyle = keyof typeof FONTS;
export type Icon = 'event' | 'success' | 'failure' | 'delay' | 'automatic' | 'call' | 'money';

export interface Span {
  text: string;
  style: TextStyle;
}

export interface Paragraph {
  spans: Span[];
  icon?: Icon;
  /** Lines up with the paragraphs that have an icon. */
  indented?: boolean;
}

/** Paragraphs that belong together, such as those of one transition. */
export interface Passage {
  id?: string;
  paragraphs: Paragraph[];
}

export interface Line {
  x: number;
  /** The baseline, from the top of the block. */
  y: number;
  spans: Span[];
  icon?: Icon;
}

export interface Row {
  id?: string;
  y: number;
  height: number;
  lines: Line[];
}

/** Wrapped text with its padding. */
export interface Block {
  width: number;
  height: number;
  rows: Row[];
}

interface Setting {
  maxWidth: number;
  padX: number;
  /** Above and below each passage. */
  padY: number;
  padTop?: number;
}

export function widthOf({ text, style }: Span): number {
  const { size, face } = FONTS[style];
  let hundredths = 0;
  for (const letter of text) {
    hundredths += WIDTHS[face][letter.charCodeAt(0) - 32] ?? PUNCTUATION[letter] ?? WIDEST_LETTER;
  }
  return (hundredths * size) / 100;
}

function wrap(spans: Span[], maxWidth: number): Span[][] {
  const lines: Span[][] = [];
  let used = Infinity;
  for (const { text, style } of spans) {
    for (const word of text.split(/(?<!→)\s+/).filter(Boolean)) {
      const spaced = { text: ` ${word}`, style };
      const line = lines.at(-1);
      const last = line?.at(-1);
      if (!line || !last || used + widthOf(spaced) > maxWidth) {
        lines.push([{ text: word, style }]);
        used = widthOf({ text: word, style });
        continue;
      }
      if (last.style === style) last.text += spaced.text;
      else line.push(spaced);
      used += widthOf(spaced);
    }
  }
  return lines;
}

/** Sets passages one under another, wrapped at `maxWidth`. */
export function typeset(
  passages: Passage[],
  { maxWidth, padX, padY, padTop = padY }: Setting,
): Block {
  const rows: Row[] = [];
  let y = 0;
  let width = 0;
  for (const { id, paragraphs } of passages.filter((passage) => passage.paragraphs.length > 0)) {
    const top = y;
    const lines: Line[] = [];
    y += top === 0 ? padTop : padY;
    for (const { spans, icon, indented } of paragraphs) {
      const indent = icon || indented ? ICON_WIDTH : 0;
      const size = Math.max(...spans.map(({ style }) => FONTS[style].size));
      wrap(spans, maxWidth - indent).forEach((wrapped, index) => {
        const x = padX + indent;
        lines.push({ x, y: Math.round(y + size), spans: wrapped, icon: index ? undefined : icon });
        width = Math.max(width, x + wrapped.reduce((sum, span) => sum + widthOf(span), 0) + padX);
        y += Math.round(size * LINE_HEIGHT);
      });
      if (size > FONTS.about.size) y += 2;
    }
    y += padY;
    rows.push({ id, y: top, height: y - top, lines });
  }
  return { width: Math.ceil(width), height: y, rows };
}
