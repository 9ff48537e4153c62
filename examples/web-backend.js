// A voice login in a plain Node server.
//
//   node examples/web-backend.js
//   curl -F take=@1.wav -F take=@2.wav -F take=@3.wav localhost:3000/signup/alice
//   curl --data-binary @attempt.wav localhost:3000/login/alice
import { createServer } from 'node:http';
import { createVerifier, LIMITS, VoxproofError } from 'voxproof';

const verifier = await createVerifier({ store: process.env.STORE ?? 'voices.db' });

const STATUS_OF_ERROR = {
  INVALID_ARGUMENT: 400,
  ALREADY_ENROLLED: 409,
  LIMIT_EXCEEDED: 413,
  UNSUPPORTED_AUDIO: 415,
  DAMAGED_AUDIO: 422,
  UNUSABLE_SPEECH: 422,
  INCONSISTENT_TAKES: 422,
};

// A real application lets only a user who has proved who they are enrol under their name.
async function signUp(user, upload) {
  const form = await upload.formData().catch(() => new FormData());
  const files = form.getAll('take').filter((field) => field instanceof Blob);
  await verifier.enroll(user, await Promise.all(files.map((file) => file.arrayBuffer())));
  return [201, { enrolled: user }];
}

// The score and the reason stay on the server, as they would guide an impostor's next try.
async function logIn(user, upload) {
  const { accepted, reason } = await verifier.verify(user, await upload.arrayBuffer());
  console.log(`login of ${user}: ${reason ?? 'accepted'}`);
  return [accepted ? 200 : 401, { accepted }];
}

async function answer(request) {
  const [, route, user] = /^\/(signup|login)\/(\w+)$/.exec(request.url) ?? [];
  if (request.method !== 'POST' || !route) return [404, { error: 'POST to /signup/USER or /login/USER' }];
  if (!(Number(request.headers['content-length']) <= LIMITS.audio.maxBytes)) {
    return [413, { error: `Send a Content-Length of at most ${LIMITS.audio.maxBytes}` }];
  }
  const upload = new Response(request, { headers: { 'content-type': request.headers['content-type'] ?? '' } });
  try {
    return await (route === 'signup' ? signUp : logIn)(user, upload);
  } catch (error) {
    const status = error instanceof VoxproofError && STATUS_OF_ERROR[error.code];
    if (status) return [status, { error: error.message }];
    console.error(error);
    return [500, { error: 'Something went wrong' }];
  }
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
});
server.listen(process.env.PORT ?? 3000, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
process.once('SIGTERM', () => server.close(() => verifier.close()));
