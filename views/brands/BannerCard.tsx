import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { ShownBanner } from '#protocol/brands/shown-banners.ts';
import { t } from '../shell/texts.ts';

export function BannerCard({ banner }: { banner: Omit<ShownBanner, 'id'> }): ReactElement {
  const { title, text, link, image_url } = banner;
  return (
    <aside aria-label={t('advert')}>
      <Link
        to={link}
        {...(!link.startsWith('/') && { target: '_blank', rel: 'sponsored noreferrer' })}
        className="footlights flex items-center gap-3 rounded-card border bg-surface p-3 transition hover:border-accent sm:gap-4"
      >
        {image_url && (
          <img src={image_url} alt="" className="aspect-video w-20 rounded-control sm:w-28" />
        )}
        <span className="min-w-0 flex-1 wrap-anywhere *:block">
          <span className="text-xs text-muted">{t('advert')}</span>
          <span className="font-display font-bold sm:text-lg">{title}</span>
          <span className="text-sm text-muted">{text}</span>
        </span>
        <ChevronRight className="size-5 shrink-0 text-accent-ink" />
      </Link>
    </aside>
  );
}
