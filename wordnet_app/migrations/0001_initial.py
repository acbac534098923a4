import django.core.serializers.json
import django.db.models.deletion
import django.utils.timezone
import uuid
import wordnet_app.models.lexicon
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Lexicon',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.TextField()),
                ('label', models.TextField()),
                ('language', models.TextField()),
                ('email', models.TextField(blank=True)),
                ('license', models.TextField(blank=True)),
                ('version', models.TextField(default='1.0')),
                ('lmf_version', models.CharField(default='1.4', max_length=8)),
                ('extends', models.TextField(blank=True)),
                ('extra', models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name='PasswordAttempt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('account', models.CharField(max_length=64)),
                ('address', models.CharField(max_length=64)),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Project',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(unique=True)),
                ('name', models.CharField(max_length=200)),
                ('language', models.CharField(max_length=60)),
                ('key', models.UUIDField(default=uuid.uuid4, unique=True)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('run_settings', models.JSONField(default=dict)),
                ('language_overrides', models.JSONField(default=dict)),
                ('patterns', models.JSONField(null=True)),
                ('second_opinion_share', models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='ApiToken',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('name', models.TextField()),
                ('last_used', models.DateField(null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tokens', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Candidate',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', models.TextField()),
                ('key', models.TextField()),
                ('pos', models.CharField(max_length=1)),
                ('gloss', models.TextField(blank=True)),
                ('state', models.CharField(choices=[('waiting', 'waiting'), ('deferred', 'deferred'), ('placed', 'placed'), ('unplaced', 'nothing fits'), ('junk', 'not a word')], default='waiting', max_length=10)),
                ('note', models.TextField(blank=True)),
                ('skipped', models.DateTimeField(null=True)),
                ('held_until', models.DateTimeField(null=True)),
                ('position', models.IntegerField(null=True)),
                ('confidence', models.FloatField(null=True)),
                ('frequency', models.BigIntegerField(default=0)),
                ('holder', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='candidates', to='wordnet_app.project')),
            ],
        ),
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
                ('action', models.CharField(max_length=40)),
                ('summary', models.TextField()),
                ('evidence', models.JSONField(default=dict)),
                ('words', models.TextField(blank=True)),
                ('edits_wordnet', models.BooleanField(default=False)),
                ('steps', models.JSONField(default=list, encoder=django.core.serializers.json.DjangoJSONEncoder)),
                ('synsets_gained', models.IntegerField(default=0)),
                ('senses_gained', models.IntegerField(default=0)),
                ('reverts', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reverted_by', to='wordnet_app.change')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='changes', to='wordnet_app.project')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(primary_key=True, serialize=False)),
                ('extra', models.JSONField(default=dict)),
                ('uid', models.TextField()),
                ('lemma', models.TextField()),
                ('key', models.TextField()),
                ('pos', models.CharField(max_length=1)),
                ('lexicon', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.lexicon')),
            ],
        ),
        migrations.CreateModel(
            name='PasswordReset',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires', models.DateTimeField()),
                ('issuer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('user', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Opinion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first', models.TextField()),
                ('second', models.TextField()),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
                ('disputed', models.BooleanField(default=False)),
                ('candidate', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='opinion', to='wordnet_app.candidate')),
                ('first_user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('second_user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='opinions', to='wordnet_app.project')),
            ],
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=40)),
                ('title', models.TextField()),
                ('params', models.JSONField(default=dict)),
                ('files', models.JSONField(default=list)),
                ('in_turn', models.BooleanField(default=True)),
                ('by_command', models.BooleanField(default=False)),
                ('state', models.CharField(choices=[('queued', 'waiting'), ('running', 'running'), ('done', 'done'), ('failed', 'failed'), ('cancelled', 'cancelled')], db_index=True, default='queued', max_length=10)),
                ('attempt', models.PositiveSmallIntegerField(default=0)),
                ('cancel_asked', models.BooleanField(default=False)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('started', models.DateTimeField(null=True)),
                ('heartbeat', models.DateTimeField(default=django.utils.timezone.now)),
                ('finished', models.DateTimeField(null=True)),
                ('stage', models.TextField(blank=True)),
                ('share_done', models.FloatField(null=True)),
                ('stage_ends', models.DateTimeField(null=True)),
                ('result', models.JSONField(default=dict)),
                ('error', models.TextField(blank=True)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='jobs', to='wordnet_app.project')),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'viewer'), (2, 'reviewer'), (3, 'owner')])),
                ('name', models.TextField(blank=True)),
                ('expires', models.DateTimeField()),
                ('issuer', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='wordnet_app.project')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Corpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('key', models.UUIDField(default=uuid.uuid4)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('tokens', models.BigIntegerField(default=0)),
                ('types', models.BigIntegerField(default=0)),
                ('fingerprint', models.CharField(default='', max_length=64)),
                ('details', models.JSONField(default=dict)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='corpora', to='wordnet_app.project')),
            ],
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('published', models.BooleanField(default=False)),
                ('settings', models.JSONField(default=dict)),
                ('sources', models.TextField(blank=True)),
                ('words', models.JSONField(null=True)),
                ('figures', models.JSONField(default=dict)),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='runs', to='wordnet_app.job')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='wordnet_app.project')),
            ],
        ),
        migrations.AddField(
            model_name='project',
            name='run',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='wordnet_app.run'),
        ),
        migrations.AddField(
            model_name='candidate',
            name='run',
            field=models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='candidates', to='wordnet_app.run'),
        ),
        migrations.CreateModel(
            name='Synset',
            fields=[
                ('id', models.BigAutoField(primary_key=True, serialize=False)),
                ('extra', models.JSONField(default=dict)),
                ('uid', models.TextField()),
                ('pos', models.CharField(max_length=1)),
                ('ili', models.TextField(blank=True)),
                ('position', models.BigIntegerField(default=0)),
                ('definitions', models.JSONField(default=list)),
                ('examples', models.JSONField(default=list)),
                ('members', models.JSONField(default=list)),
                ('counterpart', models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.synset')),
                ('lexicon', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.lexicon')),
            ],
        ),
        migrations.CreateModel(
            name='Sense',
            fields=[
                ('id', models.BigAutoField(primary_key=True, serialize=False)),
                ('extra', models.JSONField(default=dict)),
                ('uid', models.TextField()),
                ('position', models.IntegerField(default=0)),
                ('examples', models.JSONField(default=list)),
                ('entry', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='senses', to='wordnet_app.entry')),
                ('lexicon', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.lexicon')),
                ('synset', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='senses', to='wordnet_app.synset')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Proposal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.SmallIntegerField()),
                ('rank', models.SmallIntegerField(db_default=1)),
                ('relation', models.CharField(choices=[('hypernym', 'a kind of'), ('instance_hypernym', 'an instance of'), ('synonym', 'the same as'), ('hyponym', 'broader than')], max_length=20)),
                ('target', models.TextField()),
                ('confidence', models.FloatField()),
                ('calibrated', models.BooleanField(default=True)),
                ('reasons', models.JSONField(default=list)),
                ('pattern', models.TextField(blank=True)),
                ('candidate', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='proposals', to='wordnet_app.candidate')),
                ('run', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='proposals', to='wordnet_app.run')),
                ('synset', models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='proposals', to='wordnet_app.synset')),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
                ('verdict', models.CharField(choices=[('accept', 'accepted'), ('reject', 'rejected'), ('junk', 'not a word')], max_length=10)),
                ('relation', models.CharField(blank=True, choices=[('hypernym', 'a kind of'), ('instance_hypernym', 'an instance of'), ('synonym', 'the same as'), ('hyponym', 'broader than')], max_length=20)),
                ('target', models.TextField(blank=True)),
                ('lemma', models.TextField(blank=True, default='')),
                ('junk', models.CharField(blank=True, choices=[('typo', 'a typo'), ('name', 'a name'), ('foreign', 'a foreign word'), ('function', 'a function word'), ('form', 'a form of another word')], default='', max_length=10)),
                ('in_bulk', models.BooleanField(default=False)),
                ('confidence', models.FloatField(null=True)),
                ('calibrated', models.BooleanField(default=False)),
                ('pattern', models.TextField(blank=True)),
                ('candidate', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='wordnet_app.candidate')),
                ('change', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='wordnet_app.change')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='wordnet_app.project')),
                ('synset', models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='decisions', to='wordnet_app.synset')),
            ],
        ),
        migrations.AddField(
            model_name='candidate',
            name='synset',
            field=models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='candidates', to='wordnet_app.synset'),
        ),
        migrations.CreateModel(
            name='TranslationList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('fingerprint', models.CharField(default='', max_length=64)),
                ('words', models.IntegerField(default=0)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='translation_lists', to='wordnet_app.project')),
            ],
        ),
        migrations.CreateModel(
            name='Translation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', models.TextField()),
                ('translation', models.TextField()),
                ('pos', models.CharField(blank=True, max_length=1)),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rows', to='wordnet_app.translationlist')),
            ],
        ),
        migrations.CreateModel(
            name='Wordnet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('published', models.BooleanField(default=False)),
                ('next_number', models.BigIntegerField(default=1)),
                ('id_mark', models.CharField(default=wordnet_app.models.lexicon.new_id_mark, max_length=8)),
                ('job', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='wordnet_app.job')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='wordnets', to='wordnet_app.project')),
            ],
        ),
        migrations.AddField(
            model_name='synset',
            name='wordnet',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.wordnet'),
        ),
        migrations.CreateModel(
            name='SenseRelation',
            fields=[
                ('id', models.BigAutoField(primary_key=True, serialize=False)),
                ('extra', models.JSONField(default=dict)),
                ('kind', models.CharField(max_length=40)),
                ('target', models.TextField()),
                ('lexicon', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.lexicon')),
                ('source', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='relations', to='wordnet_app.sense')),
                ('wordnet', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.wordnet')),
            ],
        ),
        migrations.AddField(
            model_name='sense',
            name='wordnet',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.wordnet'),
        ),
        migrations.CreateModel(
            name='Relation',
            fields=[
                ('id', models.BigAutoField(primary_key=True, serialize=False)),
                ('extra', models.JSONField(default=dict)),
                ('kind', models.CharField(max_length=40)),
                ('outside', models.TextField(blank=True)),
                ('origin', models.SmallIntegerField(choices=[(0, 'Stated'), (1, 'Implied'), (2, 'Borrowed')], default=0)),
                ('lexicon', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.lexicon')),
                ('source', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='relations', to='wordnet_app.synset')),
                ('target', models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='incoming', to='wordnet_app.synset')),
                ('wordnet', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.wordnet')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='project',
            name='pivot',
            field=models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.wordnet'),
        ),
        migrations.AddField(
            model_name='project',
            name='wordnet',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.wordnet'),
        ),
        migrations.AddField(
            model_name='lexicon',
            name='wordnet',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='lexicons', to='wordnet_app.wordnet'),
        ),
        migrations.AddField(
            model_name='entry',
            name='wordnet',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='wordnet_app.wordnet'),
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.PositiveSmallIntegerField(choices=[(1, 'viewer'), (2, 'reviewer'), (3, 'owner')])),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='wordnet_app.project')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('project', 'user'), name='one_role_a_project')],
            },
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', models.TextField()),
                ('key', models.TextField()),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
                ('text', models.TextField()),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='wordnet_app.project')),
            ],
            options={
                'indexes': [models.Index(fields=['project', 'key'], name='comment_by_key')],
            },
        ),
        migrations.AddIndex(
            model_name='change',
            index=models.Index(fields=['project', 'made', 'synsets_gained', 'senses_gained'], name='change_by_time'),
        ),
        migrations.AddIndex(
            model_name='proposal',
            index=models.Index(fields=['candidate', 'relation', 'confidence'], name='proposal_by_candidate'),
        ),
        migrations.AddIndex(
            model_name='proposal',
            index=models.Index(fields=['synset', '-confidence'], name='proposal_by_synset'),
        ),
        migrations.AddIndex(
            model_name='proposal',
            index=models.Index(condition=models.Q(('rank', 1), ('relation', 'hypernym')), fields=['run', 'target', 'candidate', 'confidence', 'relation', 'rank', 'id'], name='likeliest_hypernyms'),
        ),
        migrations.AddIndex(
            model_name='decision',
            index=models.Index(fields=['project', 'made'], name='decision_by_time'),
        ),
        migrations.AddIndex(
            model_name='candidate',
            index=models.Index(fields=['project', 'state', 'position', 'confidence', 'frequency'], name='candidate_queue'),
        ),
        migrations.AddIndex(
            model_name='candidate',
            index=models.Index(fields=['project', 'position'], name='candidate_by_position'),
        ),
        migrations.AddIndex(
            model_name='candidate',
            index=models.Index(fields=['project', 'key'], name='candidate_by_key'),
        ),
        migrations.AddIndex(
            model_name='synset',
            index=models.Index(fields=['wordnet', 'uid'], name='synset_by_uid'),
        ),
        migrations.AddIndex(
            model_name='synset',
            index=models.Index(condition=models.Q(('ili', ''), _negated=True), fields=['wordnet', 'ili'], name='synset_by_ili'),
        ),
        migrations.AddIndex(
            model_name='synset',
            index=models.Index(condition=models.Q(('counterpart__isnull', False)), fields=['counterpart'], name='synset_by_counterpart'),
        ),
        migrations.AddIndex(
            model_name='senserelation',
            index=models.Index(fields=['wordnet', 'target'], name='sense_relation_by_target'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['wordnet', 'key'], name='entry_by_key'),
        ),
    ]
