// @ts-check
// What the pages use that a television's Chromium 85 lacks. It runs before any module.

AbortSignal.timeout ??= (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
};

// The pages clone nothing but plain data.
globalThis.structuredClone ??= (data) => data && JSON.parse(JSON.stringify(data));

Array.prototype.at ??= function (index) {
  return this[index < 0 ? this.length + index : index];
};

Array.prototype.findLast ??= function (/** @type {any} */ fits) {
  return [...this].reverse().find(fits);
};
