import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Action } from './actions';
import { send } from './host';

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  ' ': 'Space',
};

export const nameOfKey = (key: string): string => KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);

/** Whether the key belongs to VS Code, or to the control that has the focus. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  // AltGr, which many layouts need for brackets, arrives as Ctrl and Alt.
  const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (event.defaultPrevented || chord) return true;
  // Between typed moves the field is empty, and has no use for the arrows.
  if (target.matches('#move:placeholder-shown')) return !/^(Arrow|Home|End)/.test(event.key);
  if (target.closest('input, textarea')) return true;
  if (target.closest('select')) return ['ArrowUp', 'ArrowDown', ' '].includes(event.key);
  return event.key === ' ' && target.closest('button:not([tabindex="-1"])') !== null;
}

/** Ctrl+Z and its opposite reach the game's text, except from a field, which has a history of its own. */
function undoInText(event: KeyboardEvent, key: string): void {
  const chord = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (!chord || !['z', 'y'].includes(key) || (event.target as Element).closest('input, textarea')) return;
  // VS Code would otherwise act on the key as well.
  event.preventDefault();
  event.stopPropagation();
  send({ type: key === 'y' || event.shiftKey ? 'redo' : 'undo' });
}

/** Listens on the document, so the keys work as soon as the panel has the focus. */
export function useShortcuts(actions: readonly Action[]): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      undoInText(event, key);
      const run = latest.current.find((action) => action.keys.includes(key))?.run;
      if (!run || isTaken(event)) return;
      event.preventDefault();
      run(key);
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
}
