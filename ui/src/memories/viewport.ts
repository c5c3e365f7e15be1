// Which rows of a long list of equal rows are in sight, and where to draw them.
/** WebKit lays out nothing taller than about 33 million pixels, and zoom counts towards that. */
const TALLEST = 8_000_000;
/** Drawn beyond each edge, so that a quick scroll shows no gap. */
const SPARE_ROWS = 6;

interface Frame {
  count: number;
  rowHeight: number;
  /** Of the part in sight. */
  height: number;
  scrollTop: number;
}

export interface Layout {
  /** Of what is scrolled. */
  height: number;
  first: number;
  end: number;
  /** Of the first row, within what is scrolled. */
  top: number;
}

export function layOut(frame: Frame): Layout {
  const { count, rowHeight, height } = frame;
  const whole = Math.min(count * rowHeight, TALLEST);
  // When the list shrinks, the old position outlasts it by a frame.
  const scrollTop = Math.max(0, Math.min(frame.scrollTop, whole - height));
  const passed = scrollTop * pace(frame);
  const first = Math.max(0, Math.floor(passed / rowHeight) - SPARE_ROWS);
  const end = Math.min(count, Math.ceil((passed + height) / rowHeight) + SPARE_ROWS);
  return { height: whole, first, end, top: scrollTop + first * rowHeight - passed };
}

/** The nearest position at which the whole row is in sight. */
export function scrollTopFor(frame: Frame, index: number): number {
  const top = (index * frame.rowHeight) / pace(frame);
  const bottom = ((index + 1) * frame.rowHeight - frame.height) / pace(frame);
  return Math.min(Math.floor(top), Math.max(frame.scrollTop, Math.ceil(bottom)));
}

/** Pixels of rows for each pixel scrolled: 1, unless the list is too tall to lay out. */
function pace({ count, rowHeight, height }: Frame): number {
  return Math.max(1, (count * rowHeight - height) / (TALLEST - height));
}
