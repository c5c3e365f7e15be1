// Lets the button at the end of a list press itself as it scrolls into sight.
export const whenSeen = (act: () => unknown) => (element: HTMLElement) => {
  const observer = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) act();
  });
  observer.observe(element);
  return () => observer.disconnect();
};
