import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { BoardView, Field, HostMessage, Moving, Preferences, WebviewMessage } from '../board/protocol';

declare function acquireVsCodeApi(): {
  postMessage(message: WebviewMessage | Moving): void;
  getState(): unknown;
  setState(state: unknown): void;
};

const vscode = acquireVsCodeApi();

export const send = (message: WebviewMessage | Moving): void => vscode.postMessage(message);

export const prefer = (preferences: Partial<Preferences>): void => send({ type: 'prefer', preferences });

export function useMessages(handle: (message: HostMessage) => void): void {
  const latest = useRef(handle);
  latest.current = handle;
  useLayoutEffect(() => {
    const listener = (event: MessageEvent<HostMessage>) => latest.current(event.data);
    window.addEventListener('message', listener);
    return () => window.removeEventListener('message', listener);
  }, []);
}

/** The host's state. Its answer to `ready` holds every part. */
export function useBoardView(): BoardView | undefined {
  const [view, setView] = useState<BoardView>();
  useMessages((message) => {
    if (message.type === 'view') setView((old) => ({ ...old, ...message.parts }) as BoardView);
    if (message.type === 'save') vscode.setState(message.state);
  });
  useLayoutEffect(() => send({ type: 'ready', state: vscode.getState() }), []);
  return view;
}

/** Why the host refused what was typed into `field`, and a way to forget it. */
export function useAnswer(field: Field, onTaken?: () => void): [error: string | undefined, clear: () => void] {
  const [error, setError] = useState<string>();
  useMessages((message) => {
    if (message.type !== 'answer' || message.field !== field) return;
    setError(message.error);
    if (!message.error) onTaken?.();
  });
  return [error, () => setError(undefined)];
}
