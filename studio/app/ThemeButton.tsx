import { Moon, Sun } from 'lucide-react';
import { useLayoutEffect, useState, type ReactNode } from 'react';

/** The theme follows the device until this button is pressed. */
export function ThemeButton(): ReactNode {
  const [chosen, choose] = useState<'light' | 'dark'>();
  const isDark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const other = isDark ? 'light' : 'dark';

  useLayoutEffect(() => {
    if (chosen) document.documentElement.dataset.theme = chosen;
  }, [chosen]);

  return (
    <button className="quiet" aria-label={`Use the ${other} theme`} onClick={() => choose(other)}>
      {isDark ? <Sun /> : <Moon />}
    </button>
  );
}
