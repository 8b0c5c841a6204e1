declare module '*.css';

/** The part of cm-chessboard that the board uses. The package has no types of its own. */
declare module 'cm-chessboard' {
  export interface MoveInputEvent {
    readonly type:
      | 'moveInputStarted'
      | 'movingOverSquare'
      | 'validateMoveInput'
      | 'moveInputCanceled'
      | 'moveInputFinished';
    readonly squareFrom: string;
    readonly squareTo: string;
  }

  export class Chessboard {
    constructor(
      element: HTMLElement,
      options: {
        position: string;
        orientation: 'w' | 'b';
        style: { showCoordinates: boolean; animationDuration: number };
      },
    );
    setPosition(placement: string, animated: boolean): Promise<void>;
    enableMoveInput(handler: (event: MoveInputEvent) => boolean): void;
    cancelMoveInput(): void;
    destroy(): void;
  }
}
