import { X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { recall, remember } from '#actors/shell/storage.ts';
import { MODEL_SHARE_PERCENT } from '#protocol/fanclubs/rules.ts';
import { IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { t as ui } from '../ui/texts.ts';
import { t } from './texts.ts';

const SEEN = 'fanclub.noticeSeen';

/** Tells a model about fan clubs, once in each browser. */
export default function ModelNotice(): ReactNode {
  const [isShown, setShown] = useState(() => recall(SEEN) !== true);
  useEffect(() => remember(SEEN, true), []);
  if (!isShown) return null;
  return (
    <Notice
      title={t('notice.title')}
      action={<IconButton size="sm" icon={X} label={ui('close')} onClick={() => setShown(false)} />}
    >
      {t('notice.text', { percent: MODEL_SHARE_PERCENT })}{' '}
      <Link to="/creator/fanclub" className="font-semibold underline">
        {t('notice.open')}
      </Link>
    </Notice>
  );
}
