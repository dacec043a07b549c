import { Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { deleteBanner, loadBanners } from '#actors/brands/calls.ts';
import { bannerStatus, type BannerDraft } from '#protocol/brands/banners.ts';
import { AskButton } from '../../ledger/AskButton.tsx';
import { Nothing, RowActions } from '../../ledger/parts.tsx';
import { useEditing } from '../../pages/staff/useEditing.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Section } from '../../ui/Section.tsx';
import { Table } from '../../ui/Table.tsx';
import { t } from '../texts.ts';
import { BannerEditor } from './BannerEditor.tsx';

const BLANK: BannerDraft = {
  ...{ title: '', text: '', link: '', picture: null, places: ['browse'], brand_id: null },
  ...{ first_day: '', last_day: '', is_active: true },
};

function Status({ banner }: { banner: BannerDraft }): ReactElement {
  const [now] = useState(() => new Date());
  const status = bannerStatus(banner, now);
  return (
    <Badge tone={status === 'running' ? 'success' : 'neutral'}>
      {t(`banners.states.${status}`)}
    </Badge>
  );
}

export default function BannersScreen(): ReactElement {
  const list = useResource(loadBanners, {});
  const { open, setOpen, close } = useEditing<BannerDraft>(list.reload);
  if (open) return <BannerEditor banner={open} onClose={close} />;

  return (
    <Section
      title={t('banners.all')}
      description={t('banners.about')}
      action={
        <Button icon={Plus} onClick={() => setOpen(BLANK)}>
          {t('banners.add')}
        </Button>
      }
    >
      <Loaded resource={list}>
        {({ banners }) => (
          <Table
            label={t('banners.all')}
            rows={banners}
            keyOf={({ id }) => id}
            empty={<Nothing>{t('banners.none')}</Nothing>}
            columns={[
              {
                title: t('banners.heading'),
                cell: ({ title }) => <span className="font-medium wrap-anywhere">{title}</span>,
              },
              {
                title: t('banners.where'),
                cell: ({ places }) => places.map((one) => t(`banners.places.${one}`)).join(', '),
              },
              { title: t('banners.status'), cell: (banner) => <Status banner={banner} /> },
              {
                title: t('actions'),
                hideTitle: true,
                align: 'end',
                cell: (banner) => (
                  <RowActions>
                    <AskButton
                      danger
                      variant="ghost"
                      label={t('delete')}
                      title={t('deleteTitle', { name: banner.title })}
                      command={deleteBanner}
                      request={() => ({ params: { id: banner.id } })}
                      onDone={list.reload}
                    />
                    <Button size="sm" variant="secondary" onClick={() => setOpen(banner)}>
                      {t('edit')}
                    </Button>
                  </RowActions>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
