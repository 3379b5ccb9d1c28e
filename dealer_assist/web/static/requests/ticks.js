// A browser slows a hidden page's timers to one a minute, but not a worker's.

setInterval(() => postMessage(null), 1000);
