import t from 'tap';
import { parseRedisAddress } from '../../server/cluster/address.ts';

t.test('each form of address is read, and described without its password', async (t) => {
  const forms = {
    'redis://localhost': ['redis://localhost', { host: 'localhost', port: 6379, db: 0, password: undefined }],
    ' REDIS://:hunter2@[::1]:7000/3 ': ['redis://[::1]:7000/3', { host: '::1', port: 7000, db: 3 }],
    'redis://quiz:p@ss/w%3Ford@cache/': ['redis://cache/', { host: 'cache', username: 'quiz', password: 'p@ss/w?ord' }],
    'rediss://:hunter2@cache.example.org': ['rediss://cache.example.org', { tls: { servername: 'cache.example.org' } }],
    'redis+sentinel://:hunter2@a,b:5/show/2?sentinelPassword=other': [
      'redis+sentinel://a,b:5/show/2',
      { sentinels: [{ port: 26379 }, { host: 'b', port: 5 }], name: 'show', db: 2, sentinelPassword: 'other' },
    ],
  };
  for (const [typed, [description, options]] of Object.entries(forms))
    t.has(parseRedisAddress(typed), { description, options }, typed);
});

t.test('any other is refused, and not quoted', async (t) => {
  const wrong = ['', 'http://:hunter2@a', 'redis://hunter2@a', 'redis://:hunter2@a,b', 'redis://:hunter2@a/one'];
  for (const typed of [...wrong, 'redis://:hunter2', 'redis+sentinel://:hunter2@a', 'redis://:hunter2%@a'])
    t.throws(() => parseRedisAddress(typed), { name: 'Refusal', message: /^(?!.*hunter2).*--redis/ }, typed);
});
