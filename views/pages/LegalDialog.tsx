import type { ReactElement } from 'react';
import { loadLegalText } from '#actors/pages/articles.ts';
import type { ModalProps } from '../shell/Modals.tsx';
import { useResource } from '../shell/useResource.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { LegalText } from './LegalText.tsx';
import { t } from './texts.ts';

export default function LegalDialog({ slug, onClose }: ModalProps<'legal'>): ReactElement {
  const text = useResource(loadLegalText, { params: { slug } });
  return (
    <Dialog
      size="lg"
      title={text.data?.article?.title ?? t(`legal.names.${slug}`)}
      onClose={onClose}
    >
      {/* It takes the focus, so that a long text opens at its start and scrolls by keyboard. */}
      <div tabIndex={0} className="outline-none">
        <Loaded resource={text}>{({ article }) => <LegalText article={article} />}</Loaded>
      </div>
    </Dialog>
  );
}
