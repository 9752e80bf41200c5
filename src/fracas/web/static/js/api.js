// Talking to the server. The key travels in a cookie that scripts cannot read.

/** The server's refusal, with whatever else it said: status, problems, forcible. */
export class Refusal extends Error {
  constructor(status, { detail, ...more }) {
    super(detail);
    Object.assign(this, more, { status });
  }
}

export async function call(method, path, body, signal) {
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      signal,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    const detail = "The table does not answer. Check that fracas serve is running, and try again.";
    throw new Refusal(0, { detail });
  }
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

export const get = (path, query) =>
  call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);
export const post = (path, body, signal) => call("POST", path, body, signal);
