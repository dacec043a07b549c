import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './Button.tsx';
import { t } from './texts.ts';

interface PagerProps {
  /** From 1. */
  page: number;
  total: number;
  perPage: number;
  onChange: (page: number) => void;
}

/** Draws nothing while everything fits on the first page. */
export function Pager({ page, total, perPage, onChange }: PagerProps): ReactNode {
  const pages = Math.max(page, Math.ceil(total / perPage));
  if (pages <= 1) return null;
  return (
    <nav aria-label={t('pager.label')} className="mt-4 flex items-center justify-center gap-3">
      <IconButton
        variant="secondary"
        icon={ChevronLeft}
        label={t('pager.previous')}
        disabled={page <= 1}
        onClick={() => onChange(page - 1)}
      />
      <span className="text-sm text-muted tabular-nums">{t('pager.place', { page, pages })}</span>
      <IconButton
        variant="secondary"
        icon={ChevronRight}
        label={t('pager.next')}
        disabled={page >= pages}
        onClick={() => onChange(page + 1)}
      />
    </nav>
  );
}
