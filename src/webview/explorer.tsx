import { useState } from 'preact/hooks';
import type { ExplorerMove, ExplorerView, FromTo, Preferences, Results } from '../board/protocol';
import { makeCount } from './count';
import { prefer, send } from './host';

function ResultBar({ results: { white, draws, black } }: { results: Results }) {
  const all = white + draws + black;
  const label = `White won ${makeCount(white)}, drew ${makeCount(draws)} and lost ${makeCount(black)}`;
  return (
    <span class="result-bar" role="img" title={label} aria-label={label}>
      {Object.entries({ white, draws, black }).map(([name, games]) => {
        const share = Math.round((100 * games) / all);
        return (
          games > 0 && (
            <i key={name} class={name} style={{ flexGrow: games }} data-text={share >= 22 ? `${share}%` : ''} />
          )
        );
      })}
    </span>
  );
}

function PreparedMark({ prepared }: Pick<ExplorerMove, 'prepared'>) {
  if (!prepared) return null;
  return (
    <span class="prepared" role="img" title={prepared.text} aria-label={prepared.text}>
      {prepared.isOwn ? '★' : '✓'}
    </span>
  );
}

function Gap({ answer }: { answer?: string }) {
  return (
    <p class="explorer-gap">
      <span title={answer}>{answer ?? 'Your repertoire has no answer here. Play one on the board.'}</span>
      {answer && (
        <button type="button" class="button" title="Shortcut: A" onClick={() => send({ type: 'keep-explored' })}>
          Add to Repertoire
        </button>
      )}
    </p>
  );
}

function Whose({ preferences: { player, side }, players }: { preferences: Preferences; players: readonly string[] }) {
  // The host's copy of the name lags behind the keys.
  const [typed, setTyped] = useState<string>();
  const name = typed ?? player;
  const suggested = typed === undefined ? [] : players.filter((each) => each !== name);

  function choose(chosen: string) {
    prefer({ player: chosen });
    setTyped(chosen);
  }

  return (
    <div
      class="panel-bar explorer-bar"
      onFocusOut={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget as Node) || setTyped(undefined)
      }
    >
      <label class="field">
        <span>Player</span>
        <input
          type="text"
          spellcheck={false}
          autocomplete="off"
          placeholder="anyone"
          value={name}
          onFocus={() => setTyped(name)}
          onInput={(event) => choose(event.currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => ['Enter', 'Escape'].includes(key) && currentTarget.blur()}
        />
      </label>
      {suggested.length > 0 && (
        <div class="suggestions menu">
          {suggested.map((each) => (
            <button
              key={each}
              type="button"
              onClick={(event) => {
                choose(each);
                event.currentTarget.blur();
              }}
            >
              {each}
            </button>
          ))}
        </div>
      )}
      <select
        aria-label="The player's colour"
        disabled={!name.trim()}
        value={side}
        onChange={(event) => prefer({ side: event.currentTarget.value as Preferences['side'] })}
      >
        <option value="both">Either colour</option>
        <option value="white">As White</option>
        <option value="black">As Black</option>
      </select>
    </div>
  );
}

function statusOf(explorer: ExplorerView | null, { player }: Preferences): string | undefined {
  if (explorer?.error) return explorer.error;
  if (explorer?.progress !== undefined && !explorer.total)
    return `Reading your games… ${Math.floor(100 * explorer.progress)}%`;
  if (!explorer?.total) return 'Looking…';
  if (explorer.total.games + explorer.moves.length > 0) return undefined;
  return `No game ${player.trim() ? 'of this player' : "in the workspace's PGN files"} reaches this position.`;
}

interface Props {
  explorer: ExplorerView | null;
  positionId: number;
  preferences: Preferences;
  /** Told the move under the pointer. */
  onPoint: (move: FromTo | undefined) => void;
}

/** The moves that were played here in the workspace's games, and the latest of those games. */
export function Explorer({ explorer, positionId: current, preferences, onPoint }: Props) {
  const status = statusOf(explorer, preferences);
  const { positionId = current, total, moves = [], games = [], players = [] } = explorer ?? {};
  return (
    <>
      <Whose preferences={preferences} players={players} />
      {explorer?.note && (
        <p class="muted explorer-note" title={explorer.note}>
          {explorer.note}
        </p>
      )}
      {status || !total ? (
        <p class={explorer?.error ? 'empty error' : 'empty muted'}>{status}</p>
      ) : (
        <div
          class="explorer scroller"
          aria-busy={positionId !== current}
          style={{
            '--count-width': `${makeCount(total.games).length}ch`,
            '--elo-width': moves.some(({ elo }) => elo) ? '4ch' : '0px',
            '--date-width': moves.some(({ lastDate }) => lastDate) ? '6.8ch' : '0px',
          }}
        >
          <section class="explorer-moves" aria-label="Moves played here" onPointerLeave={() => onPoint(undefined)}>
            {moves.map((move) => (
              <button
                key={move.uci}
                type="button"
                onPointerMove={() => positionId === current && onPoint(move.squares)}
                onClick={() => send({ type: 'play', positionId, moves: [move.uci], ply: 1 })}
              >
                <b>
                  {move.name}
                  <PreparedMark prepared={move.prepared} />
                </b>
                <span>{makeCount(move.games)}</span>
                {move.games > 0 ? <ResultBar results={move} /> : <span class="muted">Only in your repertoire</span>}
                {move.elo && (
                  <span class="muted elo" title="The average rating of those who played it">
                    {move.elo}
                  </span>
                )}
                {move.lastDate && (
                  <span class="muted date" title={`Last played ${move.lastDate}`}>
                    {move.lastDate.slice(0, 7)}
                  </span>
                )}
              </button>
            ))}
            {total.games > 0 && total.games !== moves[0]?.games && (
              <p class="muted">
                <span>All</span>
                <span>{makeCount(total.games)}</span>
                <ResultBar results={total} />
              </p>
            )}
          </section>
          <section class="explorer-games" aria-label="Latest games">
            {games.map(({ players: names, result, year, details }, index) => (
              <button
                key={index}
                type="button"
                title={details}
                onClick={() => send({ type: 'open-game', positionId, index })}
              >
                <span>{names}</span>
                <b>{result}</b>
                <span class="muted">{year}</span>
              </button>
            ))}
          </section>
        </div>
      )}
      {explorer?.gap && <Gap answer={explorer.gap.answer} />}
    </>
  );
}
