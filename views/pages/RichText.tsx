import { createElement, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { RichNode, RichTag } from '#protocol/pages/rich-text.ts';

const CLASSES: Partial<Record<RichTag, string>> = {
  h2: 'mt-4 font-display text-xl font-bold first:mt-0',
  h3: 'mt-2 font-semibold first:mt-0',
  ul: 'list-disc space-y-1.5 pl-6 marker:text-muted',
  ol: 'list-decimal space-y-1.5 pl-6 marker:text-muted',
  blockquote: 'space-y-2 border-l-4 border-accent pl-4 text-muted',
  code: 'rounded bg-soft px-1 text-[0.9em] whitespace-pre-wrap',
  table: 'w-full table-fixed text-left text-sm',
  th: 'border-b py-2 pr-3 font-semibold',
  td: 'border-b py-2 pr-3 align-top',
};

function draw(node: RichNode, key: number): ReactNode {
  if (typeof node === 'string') return node;
  const { tag, href = '', start } = node;
  const children = node.children.length > 0 ? node.children.map(draw) : undefined;
  if (tag !== 'a') return createElement(tag, { key, start, className: CLASSES[tag] }, children);
  return (
    <Link key={key} to={href} rel="noreferrer" className="link">
      {children}
    </Link>
  );
}

export function RichText({ body }: { body: RichNode[] }): ReactElement {
  return <div className="flex flex-col gap-3 leading-relaxed wrap-anywhere">{body.map(draw)}</div>;
}
