import { record } from './microphone.js';

const TAKES = 3;
const MAX_RECORDING_MS = 10_000;

const element = (id) => document.getElementById(id);
const takes = [];
let isBusy = false;
/** The button that started the recording in progress, and the function that ends it. */
let recording;

function show(headline, detail, tone = '') {
  element('headline').textContent = headline;
  element('detail').textContent = detail;
  element('status').className = tone;
}

function refresh() {
  element('takes').textContent = takes.length;
  const offered = { record: takes.length < TAKES, enrol: takes.length === TAKES, discard: takes.length, verify: true };
  for (const [id, isOffered] of Object.entries(offered)) {
    element(id).disabled = isBusy ? element(id) !== recording?.button : !isOffered;
  }
}

async function recordWith(button) {
  const label = button.textContent;
  return record(async () => {
    const { promise, resolve: stop } = Promise.withResolvers();
    const limit = setTimeout(stop, MAX_RECORDING_MS);
    recording = { button, stop };
    button.textContent = 'Stop';
    show('Recording', 'Say the phrase, then press Stop.');
    refresh();
    button.focus();
    await promise;
    clearTimeout(limit);
    recording = undefined;
    button.textContent = label;
    refresh();
  });
}

function checkFields() {
  if (!element('key').value.trim() || !element('id').value.trim()) throw new Error('Enter the key and an id.');
}

async function post(route, body, options) {
  show('Sending', '');
  const query = new URLSearchParams({ id: element('id').value.trim(), ...options });
  const headers = { authorization: `Bearer ${element('key').value.trim()}` };
  const response = await fetch(`v1/${route}?${query}`, { method: 'POST', headers, body });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

const ACTIONS = {
  async record(button) {
    takes.push(await recordWith(button));
    show(`Take ${takes.length} of ${TAKES} recorded`, takes.length < TAKES ? 'Record the next.' : 'Now press Enrol.');
  },

  async enrol() {
    checkFields();
    const form = new FormData();
    for (const take of takes) form.append('take', take);
    const { id } = await post('enroll', form, { replace: element('replace').checked });
    takes.length = 0;
    show('Enrolled', `“${id}” can now be verified.`, 'good');
  },

  discard() {
    takes.length = 0;
    show('Takes discarded', 'Record the first again.');
  },

  async verify(button) {
    checkFields();
    const { accepted, reason, message, score, retryAfterSeconds } = await post('verify', await recordWith(button));
    const detail = [
      `${message[0].toUpperCase()}${message.slice(1)}.`,
      typeof score === 'number' ? `The score is ${score.toFixed(2)}.` : '',
      retryAfterSeconds ? `Try again in ${retryAfterSeconds} s.` : '',
    ];
    show(accepted ? 'Accepted' : `Rejected (${reason})`, detail.join(' ').trim(), accepted ? 'good' : 'bad');
  },
};

for (const [id, action] of Object.entries(ACTIONS)) {
  element(id).addEventListener('click', async () => {
    if (recording) return recording.stop();
    isBusy = true;
    refresh();
    try {
      await action(element(id));
    } catch (error) {
      show('Error', error.message, 'bad');
    }
    isBusy = false;
    refresh();
  });
}
