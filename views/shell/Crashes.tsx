import { RotateCw } from 'lucide-react';
import { Suspense, useEffect, type ReactElement, type ReactNode } from 'react';
import { reportCrash, type Crash } from '#actors/shell/crash.ts';
import { Button } from '../ui/Button.tsx';
import { Boundary } from './Boundary.tsx';
import { ErrorPage } from './ErrorPage.tsx';
import { t } from './texts.ts';
import { useApp } from './useApp.ts';
import { useResource } from './useResource.ts';

export function CrashPage({ crash }: { crash: Crash }): ReactElement {
  const { data: code, isFailed } = useResource(reportCrash, crash);
  return (
    <ErrorPage code={t('error.oops')} message={t('error.oopsText')}>
      <p role="status" className="text-muted">
        {code ? t('error.code', { code }) : t(isFailed ? 'error.noCode' : 'error.reporting')}
      </p>
      <Button variant="secondary" icon={RotateCw} onClick={() => location.reload()}>
        {t('reload')}
      </Button>
    </ErrorPage>
  );
}

function CrashToast({ crash }: { crash: Crash }): null {
  const app = useApp();
  useResource(reportCrash, crash);
  useEffect(() => {
    app.toast({ appearance: 'error', text: t('error.part'), sticky: true, action: 'reload' });
  }, [app]);
  return null;
}

interface LazyPartProps {
  /** Shown while the part loads, and if it fails. */
  placeholder?: ReactNode;
  resetKey?: unknown;
  children: ReactNode;
}

/** Wraps a lazy dialog or menu, whose failure must not end the broadcast behind it. */
export function LazyPart({ placeholder, resetKey, children }: LazyPartProps): ReactElement {
  return (
    <Boundary
      resetKey={resetKey}
      fallback={(crash) => (
        <>
          {placeholder}
          <CrashToast crash={crash} />
        </>
      )}
    >
      <Suspense fallback={placeholder}>{children}</Suspense>
    </Boundary>
  );
}
