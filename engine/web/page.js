// Sends the camera's frames and speaks the replies. The server decides what is said, and when.
const kFrameMs = 100, kLongestSide = 960, kPatienceMs = 3000, kLostAgainMs = 15000, kMaxSaid = 30;

const byId = id => document.getElementById(id);
const wait = ms => new Promise(done => setTimeout(done, ms));
const secret = location.hash.slice(1);

let words = {}, language = "";
let camera = null, session = null;
let goal = {to: ""};  // As it was last confirmed.
let lastId = 0, utterance = null, pitch = null;

async function post(path, body = "", patience = kPatienceMs) {
  const headers = secret ? {Authorization: `Bearer ${secret}`} : {};
  const reply = await fetch(`api/${path}`, {method: "POST", body, headers, signal: AbortSignal.timeout(patience)});
  const json = await reply.json();
  if (!reply.ok) throw Object.assign(new Error(json.error), {status: reply.status});
  return json;
}

// Cuts off whatever is being said. All text goes into the page as text.
function say(text, urgency = "information", done = () => {}) {
  Object.assign(byId("now"), {textContent: text, className: urgency});
  byId("said").prepend(Object.assign(document.createElement("li"), {textContent: text}));
  byId("said").children[kMaxSaid]?.remove();
  if (urgency === "hazard") navigator.vibrate?.([200, 100, 200]);
  // A screen reader does not say when it has finished, so its time is estimated.
  const byScreenReader = () => {
    const region = byId(urgency === "information" ? "polite" : "urgent");
    region.replaceChildren(Object.assign(document.createElement("span"), {textContent: text}));
    setTimeout(done, 50 * new Blob([text]).size);
  };
  window.speechSynthesis?.cancel();
  if (!byId("aloud").checked || !window.speechSynthesis) return byScreenReader();
  utterance = Object.assign(new SpeechSynthesisUtterance(text), {lang: language, onend: done});
  utterance.onerror = ({error}) => ["canceled", "interrupted"].includes(error) || byScreenReader();
  speechSynthesis.speak(utterance);
}

function hear({say: next}) {
  if (!next || !camera || next.id < lastId) return;
  lastId = next.id;
  say(next.text, next.urgency, () => ask({spoken: next.id}).catch(() => {}));
}

async function ask(request) {
  if (session) hear(await post(`sessions/${session}/ask`, JSON.stringify(request)));
}

async function sendGoal() {
  try {
    await ask(goal);
  } catch (error) {
    if (error.status !== 400) return closeSession();  // The next one is given the goal.
    goal = {to: ""};
    say(`${words.bad_goal} ${error.message}`, "closure");
  }
}

async function openSession() {
  session = (await post("sessions")).session;
  lastId = 0;
  await ask({language}).catch(closeSession);
  await sendGoal();
}

function closeSession() {
  if (session) post(`sessions/${session}/close`).catch(() => {});
  session = null;
}

function toJpeg(source, width, height, longest) {
  const scale = Math.min(1, longest / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d").drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({type: "image/jpeg", quality: 0.85});
}

// One frame is under way at a time, so none waits in a queue.
async function stream(own) {
  const view = byId("view");
  let lostAt = null, wasBlind = false, answeredAt = performance.now(), pitchAt = 0;
  while (camera === own) {
    const pause = wait(kFrameMs), start = performance.now();
    try {
      // A page that is hidden, or a camera that another app has taken, shows one frame for ever.
      if (document.hidden || own.getVideoTracks()[0].muted) throw Object.assign(new Error(), {isBlind: true});
      if (!session) await openSession();
      const facesAway = own.getVideoTracks()[0].getSettings().facingMode === "environment";
      if (facesAway && pitch !== null && start - pitchAt > 1000) pitchAt = start, await ask({pitch});
      const frame = await toJpeg(view, view.videoWidth, view.videoHeight, kLongestSide);
      const reply = await post(`sessions/${session}/frame`, frame);
      if (lostAt !== null && camera === own) say(wasBlind ? words.started : words.back);
      lostAt = null;
      answeredAt = performance.now();
      hear(reply);
    } catch (error) {
      if (error.status === 410) session = null;
      const now = performance.now();
      if (camera === own && now - answeredAt > kPatienceMs - 500 && (lostAt === null || now - lostAt > kLostAgainMs)) {
        lostAt = now;
        wasBlind = error.isBlind;
        closeSession();  // It may hold that something was said which never arrived.
        say(error.isBlind ? words.stopped : error.status === 401 ? `${words.lost} ${error.message}` : words.lost, "hazard");
      }
    }
    await pause;
  }
}

function showCamera() {
  byId("view").hidden = !camera;
  byId("camera").dataset.word = camera ? "stop" : "start";
  byId("camera").textContent = words[byId("camera").dataset.word];
}

async function start() {
  window.DeviceOrientationEvent?.requestPermission?.().catch(() => {});
  // Some browsers speak only if the first words follow a touch.
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  try {
    const own = await navigator.mediaDevices.getUserMedia({video: {facingMode: "environment", width: 1280}});
    camera?.getTracks().forEach(track => track.stop());
    byId("view").srcObject = camera = own;
    own.getVideoTracks()[0].onended = stop;
    showCamera();
    await byId("view").play();
    navigator.wakeLock?.request().catch(() => {});
    say(words.started);
    stream(own);
  } catch {
    stop(null, words.no_camera);
  }
}

function stop(_event, text = words.stopped) {
  camera?.getTracks().forEach(track => track.stop());
  camera = null;
  closeSession();
  showCamera();
  say(text, "closure");
}

function guide(event) {
  event?.preventDefault();
  goal = {to: byId("goal").value, avoid: byId("no-stairs").checked ? ["stairs"] : []};
  return camera ? sendGoal() : start();
}

async function explain(path, body) {
  const row = cells => {
    const line = document.createElement("tr");
    for (const text of cells) line.insertCell().textContent = text;
    return line;
  };
  const reply = await post(`${path}?language=${language}`, body, 60000).catch(error => ({text: error.message, evidence: []}));
  byId("answer").textContent = reply.text;
  byId("evidence").hidden = reply.evidence.length === 0;
  byId("evidence").tBodies[0].replaceChildren(...reply.evidence.map(each => row([each.name, each.weight.toFixed(2)])));
}

async function setLanguage(code) {
  const reply = await post(`words?language=${code}`);
  ({words, language} = reply);
  document.documentElement.lang = language;
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = words[each.dataset.word];
  if (byId("language").length === 0) {
    for (const [lang, name] of Object.entries(reply.languages))
      byId("language").add(Object.assign(new Option(name, lang), {lang}));
  }
  byId("language").value = language;
  closeSession();
}

byId("camera").onclick = () => camera ? stop() : start();
byId("repeat").onclick = () => camera ? ask({repeat: true}) : say(words.stopped);
byId("more").onclick = () => camera ? ask({more: true}) : say(words.stopped);
byId("goal-form").onsubmit = guide;
byId("no-stairs").onchange = () => {
  goal.avoid = byId("no-stairs").checked ? ["stairs"] : [];
  if (goal.to) sendGoal();
};
byId("language").onchange = () => setLanguage(localStorage.language = byId("language").value);
byId("aloud").checked = localStorage.aloud !== "false";
byId("aloud").onchange = () => localStorage.aloud = byId("aloud").checked;
byId("photo").onchange = () => byId("photo").files[0] && explain("see", byId("photo").files[0]);
byId("list-form").onsubmit = event => {
  event.preventDefault();
  explain("query", byId("list").value);
};
ondragover = event => event.preventDefault();
ondrop = event => {
  event.preventDefault();
  if (event.dataTransfer.files[0]) explain("see", event.dataTransfer.files[0]);
};
onpagehide = closeSession;
// The back camera looks along the phone's negative z axis.
addEventListener("deviceorientation", ({beta, gamma}) => {
  const radians = Math.PI / 180;
  if (beta !== null) pitch = -Math.asin(Math.cos(beta * radians) * Math.cos(gamma * radians));
});

const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
byId("listening").hidden = !Recognition;
byId("voice").onclick = () => {
  window.speechSynthesis?.cancel();
  const onresult = ({results}) => {
    byId("goal").value = results[0][0].transcript;
    guide();
  };
  const onerror = () => byId("goal").focus();
  Object.assign(new Recognition(), {lang: language, onresult, onerror}).start();
};

await setLanguage(localStorage.language ?? "").catch(error => say(error.message, "closure"));
