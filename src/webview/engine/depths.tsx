import { useRef } from 'preact/hooks';
import type { DepthsView } from '../../board/protocol';
import { makeCount } from '../count';
import { send } from '../host';
import { useItemInSight } from '../layout';
import { Line, type OnPreview, ScoreChip } from './line';

interface Props {
  depths: DepthsView | null;
  positionId: number;
  onPreview: OnPreview;
}

/** "Search to Depth...": a row for each finished depth. */
export function Depths({ depths, positionId, onPreview }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const here = depths?.positionId === positionId;
  useItemInSight(list, 'tbody tr:last-child', [depths?.rows.length, here]);
  return (
    <>
      <div class="panel-bar depths-bar">
        <span class="muted">{depths?.status ?? 'Watch the score and the line change with each ply of depth.'}</span>
        {depths && !here && (
          <button type="button" class="link" onClick={() => send({ type: 'show-depths' })}>
            Show that position
          </button>
        )}
        <button
          type="button"
          class="button secondary"
          onClick={() => send({ type: depths?.running ? 'stop-depths' : 'search-to-depth' })}
        >
          {depths?.running ? 'Stop' : 'Search to depth…'}
        </button>
      </div>
      {depths && here && depths.rows.length > 0 && (
        <div class="scroller" ref={list}>
          <table class="depths" aria-label="Finished depths">
            <thead>
              <tr>
                <th>Depth</th>
                <th>Score</th>
                <th>Best move and line</th>
                <th>Nodes</th>
                <th>Time</th>
              </tr>
            </thead>
            <tbody>
              {depths.rows.map(({ depth, line, nodes, time }) => (
                <tr key={depth}>
                  <td>{depth}</td>
                  <td>
                    <ScoreChip score={line.score} />
                  </td>
                  <td>
                    {line.moves.length > 0 ? (
                      <Line line={line} positionId={positionId} onPreview={onPreview} />
                    ) : (
                      'Static score'
                    )}
                  </td>
                  <td>{makeCount(nodes)}</td>
                  <td>{time}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
