import { X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadSiteTerms, setSiteTerm } from '#actors/moderation/staff.ts';
import { useAction } from '../../shell/useAction.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { t } from './texts.ts';

export function SiteTerms(): ReactElement {
  const { isAdmin } = useIdentity().user;
  const [draft, setDraft] = useState('');
  const list = useResource(loadSiteTerms, {});
  const change = useAction(setSiteTerm, () => {
    setDraft('');
    list.reload();
  });
  return (
    <>
      <p className="text-sm text-muted">{t('terms.text')}</p>
      {isAdmin && (
        <form
          className="flex items-end gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            change.run({ body: { term: draft, is_forbidden: true } });
          }}
        >
          <TextField
            required
            label={t('terms.term')}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
          <Button type="submit" busy={change.isBusy} className="h-11!">
            {t('terms.forbid')}
          </Button>
        </form>
      )}
      {change.errorText && <Notice tone="error">{change.errorText}</Notice>}
      <Loaded resource={list}>
        {({ terms }) => (
          <ul aria-label={t('tabs.terms')} className="flex flex-wrap gap-1.5">
            {terms.map((term) => (
              <li
                key={term}
                className="flex h-8 items-center rounded-control bg-soft px-3 text-sm has-[button]:pr-0"
              >
                {term}
                {isAdmin && (
                  <IconButton
                    size="sm"
                    icon={X}
                    label={t('terms.allow', { term })}
                    onClick={() => change.run({ body: { term, is_forbidden: false } })}
                  />
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </>
  );
}
