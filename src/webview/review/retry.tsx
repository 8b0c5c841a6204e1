import type { RetryView } from '../../board/protocol';
import { IconButton } from '../controls/icon';
import { send } from '../host';

export function Retry({ retry: { stage, title, detail, reason, index, count } }: { retry: RetryView }) {
  const open = stage === 'asking' || stage === 'wrong' || stage === 'judging';
  const next = stage === 'finished' ? 'Back to the game' : open ? 'Skip' : 'Next';
  return (
    <section class="retry card" aria-label="Retry my mistakes" data-stage={stage}>
      <header>
        <span>Retry my mistakes</span>
        {stage !== 'finished' && <span class="muted">{`${index + 1} of ${count}`}</span>}
        <IconButton icon="close" label="Stop retrying" shortcut="Esc" onClick={() => send({ type: 'retry-stop' })} />
      </header>
      <div role="status">
        <h2>{title}</h2>
        <p>{detail}</p>
        {reason && <p class="muted">{reason}</p>}
      </div>
      <footer>
        <button
          type="button"
          class={open ? 'button secondary' : 'button'}
          onClick={() => send({ type: stage === 'finished' ? 'retry-stop' : 'retry-next' })}
        >
          {next}
        </button>
        {open && (
          <button type="button" class="button secondary" onClick={() => send({ type: 'retry-solution' })}>
            Show the solution
          </button>
        )}
      </footer>
    </section>
  );
}
