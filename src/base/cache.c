#include "base/cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

struct md_cache_entry {
    md_rect key;
    void *value; /* NULL until a build succeeds */
    bool building;
    int users;
    int64_t uses;
    LIST_ENTRY(md_cache_entry) in_bucket;
    TAILQ_ENTRY(md_cache_entry) in_idle;
};

LIST_HEAD(bucket, md_cache_entry);

struct md_cache {
    pthread_mutex_t lock;
    pthread_cond_t built;
    void (*free_value)(void *);
    int64_t capacity, idle_count;
    TAILQ_HEAD(, md_cache_entry) idle; /* entries without users, oldest first */
    struct bucket buckets[];
};

md_cache *md_cache_new(int64_t capacity, void (*free_value)(void *), md_task *task) {
    md_cache *cache = md_alloc(1, sizeof *cache + (size_t)capacity * sizeof(struct bucket), task);
    if (!cache)
        return NULL;
    pthread_mutex_init(&cache->lock, NULL);
    pthread_cond_init(&cache->built, NULL);
    cache->free_value = free_value;
    cache->capacity = capacity;
    TAILQ_INIT(&cache->idle);
    return cache;
}

static void free_entry(md_cache *cache, md_cache_entry *entry) {
    if (entry->value)
        cache->free_value(entry->value);
    free(entry);
}

void md_cache_free(md_cache *cache) {
    if (!cache)
        return;
    for (md_cache_entry *entry = TAILQ_FIRST(&cache->idle), *next; entry; entry = next) {
        next = TAILQ_NEXT(entry, in_idle);
        free_entry(cache, entry);
    }
    pthread_mutex_destroy(&cache->lock);
    pthread_cond_destroy(&cache->built);
    free(cache);
}

static struct bucket *bucket_of(md_cache *cache, md_rect key) {
    const int64_t parts[] = {key.x, key.y, key.width, key.height};
    uint64_t hash = 0;
    for (int i = 0; i < 4; i++)
        hash = (hash + (uint64_t)parts[i]) * UINT64_C(0x9e3779b97f4a7c15);
    return &cache->buckets[(hash >> 32) * (uint64_t)cache->capacity >> 32];
}

static md_cache_entry *use_entry(md_cache *cache, md_rect key, md_task *task) {
    struct bucket *bucket = bucket_of(cache, key);
    md_cache_entry *entry;
    LIST_FOREACH(entry, bucket, in_bucket) {
        if (memcmp(&entry->key, &key, sizeof key) != 0)
            continue;
        if (!entry->users++) {
            TAILQ_REMOVE(&cache->idle, entry, in_idle);
            cache->idle_count--;
        }
        return entry;
    }
    entry = md_alloc(1, sizeof *entry, task);
    if (entry) {
        *entry = (md_cache_entry){.key = key, .users = 1};
        LIST_INSERT_HEAD(bucket, entry, in_bucket);
    }
    return entry;
}

md_cache_entry *md_cache_acquire(md_cache *cache, md_rect key, md_build_fn *build,
                                 const void *context, md_task *task) {
    pthread_mutex_lock(&cache->lock);
    md_cache_entry *entry = use_entry(cache, key, task);
    while (entry && entry->building)
        pthread_cond_wait(&cache->built, &cache->lock);
    if (entry && !entry->value && task->status == MEANDER_OK) {
        entry->building = true;
        pthread_mutex_unlock(&cache->lock);
        void *value = build(context, key, task);
        pthread_mutex_lock(&cache->lock);
        entry->value = value;
        entry->building = false;
        pthread_cond_broadcast(&cache->built);
    }
    bool ready = entry && entry->value;
    pthread_mutex_unlock(&cache->lock);
    if (entry && !ready)
        md_cache_release(cache, entry, 0);
    return ready ? entry : NULL;
}

const void *md_cache_value(const md_cache_entry *entry) {
    return entry->value;
}

void md_cache_release(md_cache *cache, md_cache_entry *entry, int64_t expected_uses) {
    md_cache_entry *dropped = NULL;
    pthread_mutex_lock(&cache->lock);
    entry->uses++;
    if (!--entry->users) {
        TAILQ_INSERT_TAIL(&cache->idle, entry, in_idle);
        cache->idle_count++;
        if (entry->uses >= expected_uses)
            dropped = entry;
        else if (cache->idle_count > cache->capacity)
            dropped = TAILQ_FIRST(&cache->idle);
    }
    if (dropped) {
        TAILQ_REMOVE(&cache->idle, dropped, in_idle);
        LIST_REMOVE(dropped, in_bucket);
        cache->idle_count--;
    }
    pthread_mutex_unlock(&cache->lock);
    if (dropped)
        free_entry(cache, dropped);
}
