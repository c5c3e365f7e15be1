// Keeps a growing transcript at its end, unless the reader has scrolled up.
const NEAR_END_PX = 48;

/** It follows only while `wanted` says so. */
export const followEnd = (wanted: () => boolean) => (scroller: HTMLElement) => {
  let following = true;
  let lastTop = scroller.scrollTop;

  function onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    // Text can arrive between a scroll and its event, so distance alone does not show intent.
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) following = true;
    else if (scrollTop < lastTop) following = false;
    lastTop = scrollTop;
  }

  const observer = new ResizeObserver(() => {
    if (following && wanted()) scroller.scrollTop = scroller.scrollHeight;
  });
  for (const element of [scroller, ...scroller.children]) observer.observe(element);
  scroller.addEventListener("scroll", onScroll);

  return () => {
    observer.disconnect();
    scroller.removeEventListener("scroll", onScroll);
  };
};
