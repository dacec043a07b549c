import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { deleteBrand, loadBrands, saveBrand } from '#actors/brands/calls.ts';
import {
  BLANK_BRAND,
  pictureUrl,
  type BrandDraft,
  type StoredBrand,
} from '#protocol/brands/routes.ts';
import { AskButton } from '../../ledger/AskButton.tsx';
import { Nothing, RowActions } from '../../ledger/parts.tsx';
import { useEditing } from '../../pages/staff/useEditing.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button } from '../../ui/Button.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Section } from '../../ui/Section.tsx';
import { Table } from '../../ui/Table.tsx';
import { t } from '../texts.ts';
import { Content, Look, Partner, Wording } from './BrandSections.tsx';
import { SaveBar } from './fields.tsx';
import { Preview } from './Preview.tsx';
import { useDraft } from './useDraft.ts';

function Editor({ brand, onClose }: { brand: BrandDraft; onClose: () => void }): ReactElement {
  const app = useApp();
  const saving = useAction(saveBrand, () => {
    app.toast({ appearance: 'success', text: t('saved'), action: 'reload' });
    onClose();
  });
  const form = useDraft(brand, saving);
  return (
    <div className="grid grid-cols-1 items-start gap-4 xl:grid-cols-2">
      <div className="xl:sticky xl:top-20 xl:order-last">
        <Preview draft={form.draft} />
      </div>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          saving.run({ body: form.draft });
        }}
      >
        <Look {...form} />
        <Content {...form} />
        <Wording {...form} />
        <Partner {...form} />
        <SaveBar isBusy={saving.isBusy} errorText={saving.errorText} onCancel={onClose} />
      </form>
    </div>
  );
}

function Name({ brand }: { brand: StoredBrand }): ReactElement {
  return (
    <span className="flex items-center gap-2 font-medium wrap-anywhere">
      <img src={pictureUrl(brand.favicon) ?? '/favicon.svg'} alt="" className="size-6" />
      {brand.display_name}
    </span>
  );
}

export default function BrandsScreen(): ReactElement {
  const { site } = useApp().config();
  const list = useResource(loadBrands, {});
  const { open, setOpen, close } = useEditing<BrandDraft>(list.reload);
  if (open) return <Editor brand={open} onClose={close} />;

  return (
    <Loaded resource={list}>
      {({ brands, mainDomain }) => (
        <Section
          title={t('sites')}
          description={t('about')}
          action={
            <>
              {!brands.some(({ domain }) => domain === mainDomain) && (
                <Button
                  variant="secondary"
                  onClick={() =>
                    setOpen({ ...BLANK_BRAND, domain: mainDomain, display_name: site.display_name })
                  }
                >
                  {t('restyle')}
                </Button>
              )}
              <Button icon={Plus} onClick={() => setOpen(BLANK_BRAND)}>
                {t('add')}
              </Button>
            </>
          }
        >
          <Table
            label={t('sites')}
            rows={brands}
            keyOf={({ id }) => id}
            empty={<Nothing>{t('none')}</Nothing>}
            columns={[
              { title: t('name'), cell: (brand) => <Name brand={brand} /> },
              {
                title: t('domain'),
                cell: ({ url, domain }) => (
                  <a href={url} target="_blank" rel="noreferrer" className="link wrap-anywhere">
                    {domain}
                  </a>
                ),
              },
              { title: t('content.variant'), cell: ({ variant }) => t(`variants.${variant}`) },
              {
                title: t('actions'),
                hideTitle: true,
                align: 'end',
                cell: (brand) => (
                  <RowActions>
                    <AskButton
                      danger
                      variant="ghost"
                      label={t('delete')}
                      title={t('deleteTitle', { name: brand.display_name })}
                      description={t('deleteText')}
                      command={deleteBrand}
                      request={() => ({ params: { id: brand.id } })}
                      onDone={list.reload}
                    />
                    <Button size="sm" variant="secondary" onClick={() => setOpen(brand)}>
                      {t('edit')}
                    </Button>
                  </RowActions>
                ),
              },
            ]}
          />
        </Section>
      )}
    </Loaded>
  );
}
