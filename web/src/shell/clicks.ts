const buttonAt = ({ target }: Event) => (target instanceof Element ? target.closest("button") : null);

/** The second click would press the button again, or whatever has taken its place. One that is meant to be pressed in a run has `data-repeats`. */
export function actOnceOnDoubleClicks(): void {
  let pressed: HTMLButtonElement | null = null;
  addEventListener(
    "click",
    (event) => {
      if (event.detail < 2 || pressed === null || pressed.hasAttribute("data-repeats")) {
        pressed = buttonAt(event);
        return;
      }
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
