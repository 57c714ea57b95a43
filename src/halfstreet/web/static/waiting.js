// The notice that a long solve shows, with its seconds and a way to stop it.

const notice = document.getElementById("waiting");
let clock;

export function waiting(busy) {
  clearInterval(clock);
  notice.hidden = true;
  const began = performance.now();
  if (busy) clock = setInterval(() => show((performance.now() - began) / 1000), 1000);
}

function show(seconds) {
  document.getElementById("seconds").textContent = `${Math.round(seconds)} s`;
  notice.hidden = false;
}
