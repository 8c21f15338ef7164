// The indexes for looking things up. Every push runs this file, after making one uniqueness constraint a label.
CREATE INDEX graphkit_user_username IF NOT EXISTS FOR (n:User) ON (n.username);
CREATE INDEX graphkit_user_rank IF NOT EXISTS FOR (n:User) ON (n.rank);
CREATE INDEX graphkit_topic_id IF NOT EXISTS FOR (n:Topic) ON (n.id);
CREATE INDEX graphkit_topic_created_at IF NOT EXISTS FOR (n:Topic) ON (n.created_at);
CREATE INDEX graphkit_post_id IF NOT EXISTS FOR (n:Post) ON (n.id);
CREATE INDEX graphkit_post_place IF NOT EXISTS FOR (n:Post) ON (n.topic_id, n.post_number);
CREATE INDEX graphkit_post_depth IF NOT EXISTS FOR (n:Post) ON (n.depth);
CREATE INDEX graphkit_error_id IF NOT EXISTS FOR (n:Error) ON (n.id);
CREATE INDEX graphkit_family_id IF NOT EXISTS FOR (n:Family) ON (n.id);
CREATE INDEX graphkit_link_domain IF NOT EXISTS FOR (n:Link) ON (n.domain);
CREATE FULLTEXT INDEX graphkit_text IF NOT EXISTS FOR (n:Topic|Post) ON EACH [n.title, n.text, n.code]
  OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
