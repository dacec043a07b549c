import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { ErrorPage } from '../shell/ErrorPage.tsx';
import type { Resource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';

interface HeadingProps {
  title: string;
  lead?: string;
  back?: { to: string; label: string };
}

export function Heading({ title, lead, back }: HeadingProps): ReactElement {
  return (
    <div className="flex flex-col items-start gap-2">
      {back && (
        <Link to={back.to} className="-ml-1 flex items-center text-sm text-muted hover:text-ink">
          <ChevronLeft className="size-4" />
          {back.label}
        </Link>
      )}
      <h1 className="font-display text-3xl font-bold wrap-anywhere sm:text-4xl">{title}</h1>
      {lead && <p className="wrap-anywhere text-muted">{lead}</p>}
    </div>
  );
}

export interface ListedLink {
  path: string;
  title: string;
  summary?: string;
  aside?: ReactNode;
}

export function LinkList({ links }: { links: ListedLink[] }): ReactElement {
  return (
    <ul className="divide-y overflow-hidden rounded-card border bg-surface">
      {links.map(({ path, title, summary, aside }) => (
        <li key={path}>
          <Link
            to={path}
            className="flex items-center gap-3 px-4 py-3.5 -outline-offset-2 transition hover:bg-soft"
          >
            <span className="min-w-0 flex-1 wrap-anywhere">
              <span className="block font-medium">{title}</span>
              {summary && <span className="block text-sm text-muted">{summary}</span>}
            </span>
            {aside}
            <ChevronRight className="size-4 shrink-0 text-muted" />
          </Link>
        </li>
      ))}
    </ul>
  );
}

interface FoundProps<Data> {
  resource: Resource<Data>;
  children: (data: Data) => ReactNode;
}

/** As `Loaded`, but what does not exist is the site's 404 page. */
export function Found<Data>({ resource, children }: FoundProps<Data>): ReactElement {
  const { error } = resource;
  if (shellRefusals.not_found.is(error) || shellRefusals.invalid_request.is(error))
    return <ErrorPage />;
  return <Loaded resource={resource}>{children}</Loaded>;
}
