import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  kind: 'dialog' | 'menu';
  label: string;
  class: string;
  style?: Record<string, string | number>;
  onClose: () => void;
  children: ComponentChildren;
}

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** Holds the focus and the keys until Escape or a click elsewhere, and then gives the focus back. */
export function Popup({ kind, label, onClose, children, ...appearance }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const buttons = () => [...(element.current?.querySelectorAll('button') ?? [])];

  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const closeIfOutside = (event: Event) => !element.current?.contains(event.target as Node) && onClose();
    buttons()[0]?.focus({ preventScroll: true });
    const listening = new AbortController();
    document.addEventListener('pointerdown', closeIfOutside, listening);
    // On the document, since a panel that VS Code moves or shows again gives the focus to the page's body.
    document.addEventListener('keydown', onKeyDown, { capture: true, signal: listening.signal });
    return () => {
      listening.abort();
      if (element.current?.contains(document.activeElement)) opener?.focus({ preventScroll: true });
    };
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || /^F\d/.test(event.key)) return;
    event.stopPropagation();
    if (event.key === 'Escape') onClose();
    const all = buttons();
    const step = event.key === 'Tab' ? (event.shiftKey ? -1 : 1) : STEPS[event.key];
    if (!step || (all.length === 1 && event.key !== 'Tab')) return;
    event.preventDefault();
    all.at((all.indexOf(document.activeElement as HTMLButtonElement) + step) % all.length)?.focus();
  }

  return (
    // biome-ignore lint/a11y: the role, a dialog or a menu, takes a label
    <div ref={element} role={kind} aria-label={label} {...appearance}>
      {children}
    </div>
  );
}
