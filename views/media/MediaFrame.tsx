import { clsx } from 'clsx';
import { Clapperboard } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link, useLocation } from 'react-router-dom';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { Banner } from '../brands/Banner.tsx';
import { Page } from '#views/shell/Page.tsx';
import { useHasRatings } from '#views/orders/useHasRatings.ts';
import type { Resource } from '#views/shell/useResource.ts';
import { EmptyState, ErrorState, LoadingState } from '#views/ui/States.tsx';
import { AgeNeeded } from './MediaView.tsx';
import { t } from './texts.ts';

const SECTIONS = [
  ['videos', '/media/videos', /^\/media(\/videos)?\/?$/],
  ['pictures', '/media/pictures', /^\/media\/pictures/],
  ['free', '/porn', /^\/porn(\/|$)/],
  ['gifs', '/porn-gifs', /^\/porn-gifs/],
  ['exclusive', '/exclusive-videos', /^\/exclusive-videos/],
  ['top', '/media/top', /^\/media\/top/],
  ['ratings', '/dickometrics', /^\/dickometrics/],
] as const;

export const chipClass = (isChosen: boolean): string =>
  clsx(
    'inline-flex h-9 shrink-0 cursor-pointer items-center rounded-full px-3.5 text-sm font-semibold transition',
    isChosen ? 'bg-ink text-canvas' : 'bg-soft hover:bg-line',
  );

interface MediaFrameProps {
  title: string;
  /** Before the heading, such as an avatar. */
  lead?: ReactNode;
  /** Beside the heading. */
  controls?: ReactNode;
  children: ReactNode;
}

/** What the public media pages share: links to each other, and a heading. */
export function MediaFrame({ title, lead, controls, children }: MediaFrameProps): ReactElement {
  const { pathname } = useLocation();
  const hasRatings = useHasRatings();
  return (
    <Page title={title} layout="wide" className="flex flex-1 flex-col gap-4 sm:gap-5">
      <nav aria-label={t('gallery.sections')} className="flex overflow-x-auto border-b border-line">
        {SECTIONS.filter(([name]) => name !== 'ratings' || hasRatings).map(([name, to, within]) => (
          <Link
            key={name}
            to={to}
            aria-current={within.test(pathname) ? 'page' : undefined}
            className="border-b-2 border-transparent px-3 pb-2.5 pt-1 text-sm font-semibold whitespace-nowrap text-muted -outline-offset-2 transition hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {t(`gallery.${name}`)}
          </Link>
        ))}
      </nav>
      <div className="flex flex-wrap items-center gap-3">
        {lead}
        <h1 className="min-w-40 flex-1 font-display text-2xl font-bold wrap-anywhere sm:text-3xl">
          {title}
        </h1>
        {controls && (
          <div className="flex flex-wrap items-center justify-end gap-2 max-sm:grow max-sm:*:grow">
            {controls}
          </div>
        )}
      </div>
      <Banner place="media" />
      {children}
    </Page>
  );
}

export function NoMedia({ text = t('gallery.emptyText') }: { text?: string }): ReactElement {
  return <EmptyState icon={Clapperboard} title={t('gallery.empty')} text={text} />;
}

/** The status of a failed call. One that got no answer counts as 400. */
export const statusOf = (error: unknown): number =>
  (error as { httpStatus?: number } | undefined)?.httpStatus ?? 400;

interface LoadedPageProps<Data> {
  resource: Resource<Data>;
  children: (data: Data) => ReactNode;
}

/** Like `Loaded`, with the status code in a failure, and a way past the age check. */
export function LoadedPage<Data>({ resource, children }: LoadedPageProps<Data>): ReactNode {
  const { data, error, isFailed, reload } = resource;
  if (accessRefusals.age_verification_required.is(error)) return <AgeNeeded />;
  if (!isFailed) return data === undefined ? <LoadingState /> : children(data);
  return (
    <ErrorState
      error={error}
      title={t('gallery.failed', { code: statusOf(error) })}
      onRetry={reload}
    />
  );
}
