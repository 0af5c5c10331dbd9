// A canvas with one pixel for each of the screen's, which takes its colours from the style sheet.

export class Surface {
  /** Device pixels in a CSS pixel. */
  ratio = 1;
  /** The canvas's font size, in device pixels. */
  em = 16;

  #width = 0;
  #height = 0;
  #isStale = true;
  #fontFamily = "";
  /** @type {Map<string, string>} */
  #colours = new Map();

  /**
   * @param {() => void} onStale called when the size or the theme has changed
   * @param {AbortSignal} signal
   */
  constructor(onStale, signal) {
    this.canvas = document.createElement("canvas");
    this.context = contextOf(this.canvas);
    const markStale = () => {
      this.#isStale = true;
      onStale();
    };

    const sizes = new ResizeObserver(([entry]) => {
      this.#measure(entry);
      markStale();
    });
    const followRatio = () => {
      sizes.disconnect();
      sizes.observe(this.canvas);
      const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      ratio.addEventListener("change", followRatio, { signal, once: true });
    };
    followRatio();

    const themes = new MutationObserver(markStale);
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      themes.disconnect();
    });
  }

  /** @param {ResizeObserverEntry} entry */
  #measure({ contentRect, devicePixelContentBoxSize }) {
    this.ratio = devicePixelRatio;
    const [width, height] = [contentRect.width * this.ratio, contentRect.height * this.ratio];
    // Only the browser knows how it rounds, but Safari does not tell, and emulators mislead.
    const exact = devicePixelContentBoxSize?.[0];
    const isExact = exact && Math.abs(exact.inlineSize - width) <= 1;
    this.#width = isExact ? exact.inlineSize : Math.round(width);
    this.#height = isExact ? exact.blockSize : Math.round(height);
  }

  get isVisible() {
    return this.#width > 0 && this.#height > 0;
  }

  /** @returns {boolean} whether it has been cleared for a new size or theme */
  refresh() {
    if (!this.#isStale) return false;
    this.#isStale = false;
    this.canvas.width = this.#width;
    this.canvas.height = this.#height;
    this.context.textAlign = "center"; // Setting the size has reset the context.
    this.#colours.clear();
    const style = getComputedStyle(this.canvas);
    this.em = parseFloat(style.fontSize) * this.ratio;
    this.#fontFamily = style.fontFamily;
    return true;
  }

  /** @param {string} name of a custom property, without its dashes */
  colour(name) {
    let colour = this.#colours.get(name);
    if (!colour) {
      // Reading it through a real property resolves color-mix() and the like.
      this.canvas.style.setProperty("color", `var(--${name})`);
      colour = getComputedStyle(this.canvas).color;
      this.#colours.set(name, colour);
    }
    return colour;
  }

  /**
   * @param {number} size in device pixels
   * @param {number} weight
   */
  font(size, weight = 700) {
    return `${weight} ${Math.round(size)}px ${this.#fontFamily}`;
  }

  /**
   * @param {[number, number]} centre
   * @param {number} radius
   * @param {string} colour
   */
  fillCircle(centre, radius, colour) {
    this.context.fillStyle = this.colour(colour);
    this.context.beginPath();
    this.context.arc(...centre, radius, 0, 2 * Math.PI);
    this.context.fill();
  }

  /** A blank canvas off the screen, which is of the same size unless given another. */
  newLayer(width = this.canvas.width, height = this.canvas.height) {
    const layer = document.createElement("canvas");
    layer.width = width;
    layer.height = height;
    return contextOf(layer);
  }
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}
