import { useEffect, useState } from 'preact/hooks';
import type { Notice } from '../../board/protocol';
import { send, useMessages } from '../host';
import { IconButton } from './icon';

const INFO_MS = 6000;

/** The host's latest word. It goes when the board moves on, and unless it is a warning, after a while. */
export function NoticeBar({ positionId }: { positionId: number }) {
  const [shown, setShown] = useState<{ notice: Notice; positionId: number }>();
  const close = () => setShown(undefined);
  useMessages((message) => {
    if (message.type === 'notice') setShown(message);
    if (message.type === 'game-changed') setShown((old) => (old?.notice.offer ? undefined : old));
  });
  useEffect(() => {
    const timer = shown?.notice.kind === 'info' ? setTimeout(close, INFO_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);

  const notice = shown?.positionId === positionId ? shown.notice : undefined;
  const offer = notice?.offer;
  return (
    <div role="status">
      {notice && (
        <div class={`notice ${notice.kind}`}>
          <span>{notice.text}</span>
          {offer && (
            <button
              type="button"
              class="link"
              onClick={() => {
                close();
                send(offer.request);
              }}
            >
              {offer.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={close} />
        </div>
      )}
    </div>
  );
}
